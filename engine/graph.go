package engine

import (
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/display"
	"ferroclass/engine/internal/graph"
	"ferroclass/engine/internal/inherit"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/render"
)

// Graph is a class hierarchy. A class name with a reference is resolved in it, and a skipped class left out.
type Graph struct{ graph *graph.Graph }

// NodeGraph returns the hierarchy of one node. An environment that is not empty replaces the node's own.
func (inv *Inventory) NodeGraph(name, environment string) (*Graph, error) {
	place, fault := inv.run.Find(name)
	if fault != nil {
		return nil, asError(fault)
	}
	chain, faults := survey(inv.run.Thorough(), place, environment)
	if len(faults) > 0 {
		return nil, asError(faults...)
	}
	return &Graph{graph.OfNode(chain)}, nil
}

// Graph returns the hierarchy of all nodes and classes.
func (inv *Inventory) Graph() (*Graph, error) {
	files, fault := inv.run.ClassFiles()
	if fault != nil {
		return nil, asError(fault)
	}
	run := inv.run.Thorough()
	chains := make([]*inherit.Chain, len(run.Nodes().Entries))
	faults := make([][]*diag.Fault, len(chains))
	tick := inv.ticker()
	end := parallel.Until(len(chains), 0, func(job parallel.Job) bool {
		place := job.Index
		chains[place], faults[place] = survey(run, place, "")
		tick()
		return diag.AnyCostly(faults[place]...)
	})
	if err := asError(slices.Concat(faults[:min(end+1, len(faults))]...)...); err != nil {
		return nil, err
	}
	return &Graph{graph.OfAll(chains, files)}, nil
}

// survey returns a chain of a thorough run, which is nil if nothing can be merged, and all its faults.
func survey(run *render.Run, place int, environment string) (*inherit.Chain, []*diag.Fault) {
	chain, fault := run.Chain(place, overrideNamed(environment))
	if fault != nil {
		return nil, []*diag.Fault{fault}
	}
	faults := chain.Faults()
	for i, fault := range faults {
		faults[i] = render.InNode(fault, chain)
	}
	return chain, faults
}

// Data maps each of "nodes" and "classes" to the classes that it lists. Those of one node are in merge order.
func (g *Graph) Data() *Data { return &Data{value: g.graph.Data()} }

// Text draws the graph as a tree.
func (g *Graph) Text(style Style) string { return g.graph.Tree(display.Style(style)) }

// DOT writes the graph for Graphviz.
func (g *Graph) DOT() string { return g.graph.DOT() }

// Mermaid writes the graph as a Mermaid flowchart.
func (g *Graph) Mermaid() string { return g.graph.Mermaid() }
