package diff

import (
	"cmp"
	"slices"
	"sync/atomic"

	"ferroclass/engine/internal/compare"
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/encode"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/render"
	"ferroclass/engine/internal/value"
)

// Result is what a change does to the nodes.
type Result struct {
	Report    *compare.Report
	Failures  []Failure     // the new side first
	StillFail []*diag.Fault // one for each node that fails on both sides
}

// Failure is the nodes that fail on one side, and not on the other.
type Failure struct {
	Side   *Side
	Nodes  int
	Faults []*diag.Fault
}

// nodeFaults is why a node fails, on each side.
type nodeFaults struct{ before, after []*diag.Fault }

// Compare renders the nodes of both sides, which are loaded. A node that fails is
// part of the result, unless it passes a limit. Calls of progress, if it is set, may overlap.
func (p *Pair) Compare(syntax *expr.Syntax, progress func(done, total int)) (*Result, *diag.Fault) {
	c := p.newComparison(syntax)
	names := slices.Concat(c.Common, c.Added)
	faults := make([]nodeFaults, len(names))
	var done atomic.Int64
	overLimit := func(found nodeFaults) *diag.Fault { // slow to find, and likely in every node
		return cmp.Or(p.New.Blame(render.PassedLimit(found.after)), p.Old.Blame(render.PassedLimit(found.before)))
	}
	end := parallel.Until(len(names), 0, func(job parallel.Job) bool {
		faults[job.Index] = p.compareNode(c, job, names[job.Index])
		if progress != nil {
			progress(int(done.Add(1)), len(names))
		}
		return overLimit(faults[job.Index]) != nil
	})
	if end < len(names) {
		return nil, overLimit(faults[end])
	}
	return p.result(c.Report(), faults), nil
}

func (p *Pair) newComparison(syntax *expr.Syntax) *compare.Comparison {
	c := &compare.Comparison{Syntax: syntax, ShowSecrets: !p.New.hidesSecrets}
	var savedNodes []*value.Value
	for _, s := range p.Sides() {
		if s.IsSaved() {
			savedNodes = append(savedNodes, s.saved.Items()...)
		}
	}
	if savedNodes != nil {
		c.MarkSecrets = compare.MarkCopies(savedNodes)
	}
	for _, name := range p.New.names() {
		if p.Old.has(name) {
			c.Common = append(c.Common, name)
		} else {
			c.Added = append(c.Added, name)
		}
	}
	c.Removed = slices.DeleteFunc(p.Old.names(), p.New.has)
	return c
}

// compareNode keeps nothing of a node but what differs, so memory does not grow with the fleet.
// An added node, whose place is past the common ones, is rendered only for its faults.
func (p *Pair) compareNode(c *compare.Comparison, job parallel.Job, name string) (faults nodeFaults) {
	var before, after *value.Value
	after, faults.after = p.New.view(name, job)
	if job.Index < len(c.Common) && !diag.AnyCostly(faults.after...) {
		before, faults.before = p.Old.view(name, job)
	}
	if before == nil || after == nil {
		return faults
	}
	if p.Old.IsSaved() || p.New.IsSaved() {
		before, after = encode.AsJSON(before), encode.AsJSON(after)
	}
	c.Compare(job.Index, before, after)
	return faults
}

func (p *Pair) result(report *compare.Report, faults []nodeFaults) *Result {
	result := &Result{Report: report}
	onNew, onOld := Failure{Side: p.New}, Failure{Side: p.Old}
	for _, found := range faults {
		switch {
		case found.before != nil && found.after != nil:
			result.StillFail = append(result.StillFail,
				found.after[0].Copy().Note(diag.Pos{}, "the node fails on both sides, so it is not compared"))
		case found.after != nil:
			onNew.addNode(found.after)
		case found.before != nil:
			onOld.addNode(found.before)
		}
	}
	result.Failures = slices.DeleteFunc([]Failure{onNew, onOld}, func(f Failure) bool { return f.Nodes == 0 })
	return result
}

func (f *Failure) addNode(faults []*diag.Fault) {
	f.Nodes++
	f.Faults = append(f.Faults, faults...)
}
