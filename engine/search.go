package engine

import (
	"slices"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/inherit"
	"ferroclass/engine/internal/render"
)

// NodesNamed lists the nodes whose names contain a text, in any case.
func (inv *Inventory) NodesNamed(part string) []string {
	part = strings.ToLower(part)
	return slices.DeleteFunc(inv.NodeNames(), func(name string) bool { return !strings.Contains(strings.ToLower(name), part) })
}

// NodesListing lists the nodes whose own files list a class. It fails if one cannot be read.
func (inv *Inventory) NodesListing(class string) ([]string, error) {
	return inv.nodesWhose(func(chain *inherit.Chain) bool { return chain.ListsClass(class) })
}

// NodesIn lists the nodes of an environment. It fails if a node's file cannot be read.
func (inv *Inventory) NodesIn(environment string) ([]string, error) {
	return inv.nodesWhose(func(chain *inherit.Chain) bool { return chain.Environment.Plain.String() == environment })
}

// NodesInheriting lists the nodes that have a class at any depth, less those that fail.
// The error is for several nodes that each run into a limit.
func (inv *Inventory) NodesInheriting(class string) ([]string, error) {
	names := make([]string, len(inv.run.Nodes().Entries))
	failures := make([][]*diag.Fault, len(names))
	end := inv.run.Each(everyNode, true, func(place int, node *render.Node, faults []*diag.Fault) {
		failures[place] = faults
		if faults == nil && node.HasClass(class) {
			names[place] = node.Node.Name
		}
	})
	if end < len(names) {
		return nil, asError(failures[end]...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" }), nil
}

func (inv *Inventory) nodesWhose(fits func(*inherit.Chain) bool) (names []string, err error) {
	for place := range inv.run.Nodes().Entries {
		chain, fault := inv.run.Chain(place, nil)
		if chain.Own == nil || diag.AnyCostly(fault) {
			return nil, asError(fault)
		}
		if fits(chain) {
			names = append(names, chain.Node.Name)
		}
	}
	return names, nil
}
