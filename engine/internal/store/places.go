package store

import (
	"cmp"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/parallel"
)

// Place is where the nodes, or some classes, are: a Folder or a Branch.
type Place interface {
	open(role Role, options *Options) shelf
}

// shelf is a place, with what has been read from it.
type shelf interface {
	// look lists what is there now.
	look(*fetches) (byEnvironment, *diag.Fault)
}

// places is the storage types yaml_fs, yaml_git and mixed.
type places struct {
	shelves   []shelf        // the nodes, the classes, then the overrides
	overrides map[string]int // by environment, the index of its shelf
}

// Override gives the nodes of one environment other classes.
type Override struct {
	Environment string
	Place
}

// New returns the store of nodes and classes that have a place each.
func New(nodes, classes Place, overrides []Override, options *Options) (Store, *diag.Fault) {
	p := places{[]shelf{nodes.open(Node, options), classes.open(Class, options)}, map[string]int{}}
	fault := checkApart(nodes, classes)
	for _, override := range overrides {
		fault = cmp.Or(fault, checkApart(nodes, override.Place))
		p.overrides[override.Environment] = len(p.shelves)
		p.shelves = append(p.shelves, override.open(Class, options))
	}
	return p, fault
}

func checkApart(nodes, classes Place) *diag.Fault {
	n, isFolder := nodes.(Folder)
	if c, isAlso := classes.(Folder); isFolder && isAlso && (IsWithin(n.Path, c.Path) || IsWithin(c.Path, n.Path)) {
		return diag.New(diag.BadSettings, diag.Pos{},
			"nodes_uri (%s) and classes_uri (%s) overlap: neither may be or lie inside the other", n.Path, c.Path)
	}
	return nil
}

func (p places) Scan() (Snapshot, *diag.Fault) {
	var fetched fetches
	found, faults := make([]byEnvironment, len(p.shelves)), make([]*diag.Fault, len(p.shelves))
	parallel.Each(len(found), func(i int) { found[i], faults[i] = p.shelves[i].look(&fetched) })
	if fault := cmp.Or(faults...); fault != nil {
		return Snapshot{}, fault
	}
	nodes, fault := found[0]("")
	return Snapshot{nodes, func(environment string) (*Catalog, *diag.Fault) {
		return found[cmp.Or(p.overrides[environment], 1)](environment)
	}}, fault
}
