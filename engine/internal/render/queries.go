package render

import (
	"sync/atomic"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/query"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/value"
)

// Memory keeps the work of earlier runs, for as long as no file that went into it changes.
type Memory struct {
	last   atomic.Pointer[Run] // the last to index exports
	recent recentNodes
}

// lazyAsker builds the index at the first query, so that a node without one never reads another node.
type lazyAsker struct {
	run   *Run
	place int
}

func (a *lazyAsker) Answer(q *expr.Query, operands []*value.Value) (*value.Value, *diag.Fault) {
	a.run.hasQueried.Store(true)
	a.run.indexing.Do(a.run.findIndex)
	return a.run.index.For(a.place).Answer(q, operands)
}

func (r *Run) findIndex() {
	if r.memory != nil {
		if last := r.memory.last.Load(); last != nil && last.Matches(r.Hierarchy) {
			r.index = last.index
			return
		}
	}
	nodes := make([]query.Node, len(r.chains))
	if end := parallel.Until(len(nodes), limit.CostlyNodes, func(job parallel.Job) bool {
		place := job.Index
		nodes[place] = r.queryNode(place)
		return diag.AnyCostly(nodes[place].Fault)
	}); end < len(nodes) {
		r.index = query.Failed(len(nodes), nodes[end].Fault)
		return
	}
	r.index = query.NewIndex(nodes, r.options)
	if r.memory != nil {
		r.memory.last.Store(r)
	}
}

func (r *Run) queryNode(place int) query.Node {
	chain, fault := r.Chain(place, nil)
	node := query.Node{Name: chain.Node.Name, Fault: fault}
	if chain.Environment != nil {
		node.Environment = chain.Environment.Plain
	}
	node.Export = func(path expr.Path, lenient bool, queries resolve.Answerer, job parallel.Job) (*value.Value, *diag.Fault) {
		input := chain.Input
		input.Queries = queries
		e := resolve.New(r.Resolve, input)
		defer e.Release()
		e.Job = job
		export, fault := e.Export(path, lenient)
		if fault != nil {
			return nil, inClass(fault, chain)
		}
		return export, nil
	}
	return node
}
