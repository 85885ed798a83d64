package engine

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/inherit"
	"ferroclass/engine/internal/render"
)

// Cache keeps parsed files between requests. It is never stale: each request
// checks the files and folders that it depends on. The zero value is ready, and
// it is safe for concurrent use.
type Cache struct {
	mutex  sync.Mutex
	setups []*setup // the most recently used first
}

// cachedSetups is how many different sets of settings stay warm.
const cachedSetups = 16

// Open lists the nodes and classes of an inventory. Files are read when they are first needed.
func Open(settings Settings) (*Inventory, error) { return new(Cache).Open(settings) }

// Open is like the function [Open], but reuses what earlier calls with equal settings have read.
func (c *Cache) Open(settings Settings) (*Inventory, error) {
	if fault := cmp.Or(settings.check(), settings.anchor()); fault != nil {
		return nil, asError(fault)
	}
	s, fault := c.setupFor(&settings)
	if fault != nil {
		return nil, asError(fault)
	}
	inventory, fault := s.open()
	return inventory, asError(fault)
}

func (s *setup) open() (*Inventory, *diag.Fault) {
	snapshot, fault := s.store.Scan()
	if fault != nil {
		return nil, fault
	}
	hierarchy := inherit.New(snapshot, s.inherit, !s.isWarm.Swap(true))
	return &Inventory{setup: s, run: render.New(hierarchy, s.query, &s.memory)}, nil
}

func (c *Cache) setupFor(settings *Settings) (*setup, *diag.Fault) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for i, known := range c.setups {
		if reflect.DeepEqual(&known.settings, settings) {
			copy(c.setups[1:], c.setups[:i])
			c.setups[0] = known
			return known, nil
		}
	}
	created, fault := newSetup(settings.clone(), nil)
	if fault == nil {
		c.setups = slices.Insert(c.setups[:min(len(c.setups), cachedSetups-1)], 0, created)
	}
	return created, fault
}

// clone returns settings that a caller's later edit of a list cannot reach.
func (s *Settings) clone() Settings {
	twin := *s
	for _, field := range reflect.ValueOf(&twin).Elem().Fields() {
		if field.Type() == reflect.TypeFor[[]string]() {
			list := field.Addr().Interface().(*[]string)
			*list = slices.Clone(*list)
		}
	}
	return twin
}
