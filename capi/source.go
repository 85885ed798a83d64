package main

import "ferroclass/engine"

var cache engine.Cache

// source is the part of a request that says which inventory it is about.
type source struct {
	Settings map[string]any `json:"settings"`
	Snapshot string         `json:"snapshot"`
	Environ  []string       `json:"environ"`
}

// inventory returns the snapshot that the request names, or else what is on disk now.
func (s *source) inventory() (*engine.Inventory, error) {
	if s.Snapshot == "" {
		return s.open()
	}
	found, err := snapshots.find(s.Snapshot, s.open)
	if err != nil {
		return nil, err
	}
	return found.inventory, nil
}

func (s *source) open() (*engine.Inventory, error) {
	settings, err := s.settings()
	if err != nil {
		return nil, err
	}
	return cache.Open(settings)
}

func (s *source) settings() (engine.Settings, error) {
	settings := engine.DefaultSettings()
	settings.Environ = s.Environ
	err := settings.SetAll(s.Settings)
	return settings, err
}

// ofInventory is register for an operation on the inventory of the request, whose A embeds source.
func ofInventory[A any, P interface {
	*A
	inventory() (*engine.Inventory, error)
}](name string, run func(inventory *engine.Inventory, arguments P) (any, error)) {
	register(name, func(arguments *A) (any, error) {
		inventory, err := P(arguments).inventory()
		if err != nil {
			return nil, err
		}
		return run(inventory, arguments)
	})
}
