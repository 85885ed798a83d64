// Package render takes nodes from their chains to their finished values.
package render

import (
	"sync"
	"sync/atomic"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/inherit"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/query"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/spell"
	"ferroclass/engine/internal/value"
)

// Run renders the nodes of one hierarchy. It is safe for concurrent use.
type Run struct {
	*inherit.Hierarchy
	Resolve *resolve.Options
	options query.Options
	memory  *Memory
	chains  []chainSlot

	hasQueried atomic.Bool
	indexing   sync.Once
	index      *query.Index
}

type chainSlot struct {
	building sync.Once
	chain    *inherit.Chain
	fault    *diag.Fault
}

// Node is one finished node.
type Node struct {
	*inherit.Chain
	Parameters, Exports *value.Value
	forgiven            []*diag.Fault
}

// New returns a run. With a memory, it shares the work on queries with earlier runs of the same settings.
func New(hierarchy *inherit.Hierarchy, options query.Options, memory *Memory) *Run {
	return &Run{
		Hierarchy: hierarchy, Resolve: hierarchy.Resolve, options: options, memory: memory,
		chains: make([]chainSlot, len(hierarchy.Nodes().Entries)),
	}
}

// TrackingSecrets returns a run over the same files and chains, whose results
// have the flag value.Secret on each scalar that took in a secret.
func (r *Run) TrackingSecrets() *Run {
	return &Run{Hierarchy: r.Hierarchy, Resolve: r.Resolve.TrackingSecrets(), options: r.options, chains: r.chains}
}

// Thorough returns a run over the same files that goes on after a fault. Its chains are surveys.
func (r *Run) Thorough() *Run {
	thorough := *r.Resolve
	thorough.Thorough = true
	return &Run{Hierarchy: r.Hierarchy, Resolve: &thorough, options: r.options, chains: make([]chainSlot, len(r.chains))}
}

// Find returns the place of a node in node order.
func (r *Run) Find(name string) (int, *diag.Fault) {
	place, found := r.Nodes().Find(name)
	if found {
		return place, nil
	}
	fault := diag.New(diag.UnknownNode, diag.Pos{}, "node %s not found", diag.Clip(name))
	fault.Suggest = func() (diag.Note, bool) {
		return diag.DidYouMean(spell.Name(name, r.Nodes().Names()))
	}
	return 0, fault
}

// Chain returns a node's chain, as inherit.Hierarchy.Chain does. A fault names the node.
func (r *Run) Chain(place int, override *entity.Environment) (*inherit.Chain, *diag.Fault) {
	slot := &r.chains[place]
	if override != nil {
		slot = &chainSlot{}
	}
	slot.building.Do(func() {
		build := r.Hierarchy.Chain
		if r.Resolve.Thorough {
			build = r.Survey
		}
		if slot.chain, slot.fault = build(place, override); slot.fault != nil {
			slot.fault = InNode(slot.fault, slot.chain)
		}
	})
	return slot.chain, slot.fault
}

// Evaluator returns an evaluator for the chain of the node at a place. It must be released.
func (r *Run) Evaluator(place int, chain *inherit.Chain) *resolve.Evaluator {
	input := chain.Input
	input.Queries = &lazyAsker{r, place}
	return resolve.New(r.Resolve, input)
}

// Render finishes one node; override, if set, replaces its environment.
func (r *Run) Render(place int, override *entity.Environment) (*Node, []*diag.Fault) {
	return r.RenderFor(parallel.Job{}, place, override)
}

// RenderFor is Render as one job of many.
func (r *Run) RenderFor(job parallel.Job, place int, override *entity.Environment) (*Node, []*diag.Fault) {
	chain, fault := r.Chain(place, override)
	if fault != nil {
		return nil, []*diag.Fault{fault}
	}
	e := r.Evaluator(place, chain)
	defer e.Release()
	e.Job = job
	parameters, exports, faults := e.Node()
	if faults != nil {
		for i, fault := range faults {
			faults[i] = inClass(fault, chain)
		}
		return nil, faults
	}
	return &Node{chain, parameters, exports, e.Warnings()}, nil
}

// Each renders the nodes that are wanted, in parallel, and calls visit with each
// result. It gives up at a node that passes a limit or, if it skips failed nodes, at one costly
// node too many. It returns that node's place, or else the number of nodes.
func (r *Run) Each(isWanted func(place int) bool, skipsFailed bool, visit func(place int, node *Node, faults []*diag.Fault)) (end int) {
	tolerated := 0
	if skipsFailed {
		tolerated = limit.CostlyNodes
	}
	return parallel.Until(len(r.chains), tolerated, func(job parallel.Job) bool {
		place := job.Index
		if !isWanted(place) {
			return false
		}
		node, faults := r.RenderFor(job, place, nil)
		visit(place, node, faults)
		return diag.AnyCostly(faults...) || !skipsFailed && PassedLimit(faults) != nil
	})
}
