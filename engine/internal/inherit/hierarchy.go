// Package inherit works out the chain of classes that a node is merged from.
package inherit

import (
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/pattern"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/store"
	"ferroclass/engine/internal/value"
)

// Options are the settings that shape a chain.
type Options struct {
	Resolve            *resolve.Options
	Mappings           []*Mapping
	MapByPath          bool
	DefaultEnvironment *entity.Environment

	SkipMissing bool
	Skippable   []*pattern.Regexp // none means all
	WarnSkipped bool

	Automatic bool // add _reclass_
	NameParts bool // with path and parts in its name

	Pillar *value.Value // an opened map, merged after the mapped classes; may be nil
}

// Hierarchy is one request's view of an inventory: it reads each file at most
// once. It is safe for concurrent use.
type Hierarchy struct {
	*Options
	snapshot  store.Snapshot
	readAhead *readAhead
	nodes     []nodeFile

	mutex        sync.Mutex
	environments map[string]*library
	libraries    map[*store.Catalog]*library
	lacksClasses bool // those of some environment could not be listed
}

type nodeFile struct {
	reading sync.Once
	entity  *entity.Entity
	fault   *diag.Fault
}

// New returns the hierarchy of a snapshot. If cold, its files are yet to be parsed.
func New(snapshot store.Snapshot, options *Options, cold bool) *Hierarchy {
	h := &Hierarchy{
		Options: options, snapshot: snapshot, nodes: make([]nodeFile, len(snapshot.Nodes.Entries)),
		environments: map[string]*library{}, libraries: map[*store.Catalog]*library{},
	}
	if cold {
		h.readAhead = &readAhead{}
	}
	return h
}

// Nodes lists the nodes.
func (h *Hierarchy) Nodes() *store.Catalog { return h.snapshot.Nodes }

// Classes lists the classes of the default environment.
func (h *Hierarchy) Classes() (*store.Catalog, *diag.Fault) {
	return h.snapshot.Classes(h.DefaultEnvironment.Plain.String())
}

// Node returns the file of the node at a place.
func (h *Hierarchy) Node(place int) (*entity.Entity, *diag.Fault) {
	file := &h.nodes[place]
	file.reading.Do(func() { file.entity, file.fault = h.snapshot.Nodes.Entries[place].Read() })
	return file.entity, file.fault
}

func (h *Hierarchy) library(environment *entity.Environment) (*library, *diag.Fault) {
	return h.libraryNamed(environment.Plain.String())
}

func (h *Hierarchy) libraryNamed(name string) (*library, *diag.Fault) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if known := h.environments[name]; known != nil {
		return known, nil
	}
	catalog, fault := h.snapshot.Classes(name)
	if fault != nil {
		h.lacksClasses = true
		return nil, fault
	}
	if h.libraries[catalog] == nil {
		h.libraries[catalog] = &library{Options: h.Options, catalog: catalog, readAhead: h.readAhead, classes: map[string]*class{}}
	}
	h.environments[name] = h.libraries[catalog]
	return h.libraries[catalog], nil
}
