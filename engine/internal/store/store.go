// Package store finds and names the classes and nodes of an inventory, and
// reads each when it is asked for. A store keeps what it has read, and uses it
// again for as long as the source is provably unchanged.
package store

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
)

// Store is where an inventory is kept. It is safe for concurrent use.
type Store interface {
	// Scan lists what is there now.
	Scan() (Snapshot, *diag.Fault)
}

// Snapshot is the result of one scan. An unchanged listing is the same *Catalog as before.
type Snapshot struct {
	Nodes *Catalog
	// Classes returns the classes for the nodes of an environment.
	Classes func(environment string) (*Catalog, *diag.Fault)
}

// byEnvironment gives the catalog for the nodes of an environment.
type byEnvironment = func(environment string) (*Catalog, *diag.Fault)

// always gives one catalog to every environment, and passes a fault on.
func always(catalog *Catalog, fault *diag.Fault) (byEnvironment, *diag.Fault) {
	return func(string) (*Catalog, *diag.Fault) { return catalog, nil }, fault
}

// Options are the settings that every store uses.
type Options struct {
	Reader           *entity.Reader
	ComposeNodeNames bool
	MaxFileSize      int64
	Revision         *Revision // if set, it stands in for the disk
	Parses           *Parses   // if set, it is shared with another store that has this Reader
}

// Source is the place of one class or node.
type Source interface {
	URI() string
	Pos() diag.Pos
	// Read returns the content as it is now: the same *Entity, if it is unchanged.
	Read() (*entity.Entity, *diag.Fault)
}
