package resolve

import (
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/value"
)

// keyPath returns the path of a cell's key as a reference would write it.
func (e *Evaluator) keyPath(c *cell) string {
	var segments []string
	for ; c.parent != nil; c = c.parent {
		segments = append(segments, c.parent.head.Segment(int(c.index)))
	}
	if c == e.exports {
		segments = append(segments, "exports")
	}
	slices.Reverse(segments)
	return diag.Clip(e.Syntax.JoinPath(segments))
}

// locate gives a cell's key to a fault that has none.
func (e *Evaluator) locate(fault *diag.Fault, c *cell) *diag.Fault {
	if fault == nil || fault.Key != "" {
		return fault
	}
	located := fault.Copy()
	located.Key = e.keyPath(c)
	return located
}

func (e *Evaluator) fault(s step, kind *diag.Kind, format string, args ...any) *diag.Fault {
	fault := diag.New(kind, s.template.Pos(), format, args...)
	fault.Phrase, fault.Key = s.source, e.keyPath(s.cell)
	e.memory += faultWeight + itemWeight*int(s.cell.depth)
	return fault
}

func (e *Evaluator) tooManySteps(s step) *diag.Fault {
	return e.fault(s, diag.OverLimit, "references lead to references for more than the limit of %d steps", limit.ReferenceSteps)
}

// missingReference describes a path whose segment at reached is not in parent.
func (e *Evaluator) missingReference(s step, path expr.Path, reached int, parent *value.Value) *diag.Fault {
	syntax := e.Syntax
	end := DeadEnd{syntax, path.Texts(), reached, parent}
	fault := e.fault(s, diag.MissingReference, "cannot resolve %s: %s",
		diag.Clip(syntax.ReferenceOpen+syntax.JoinPath(end.Segments)+syntax.ReferenceClose), end.reason())
	fault.Mark, fault.Suggest = end.Segments[reached], end.suggestion(syntax.ReferenceOpen, syntax.ReferenceClose)
	return fault
}

// cycle describes the references that have led from a busy cell back to it.
func (e *Evaluator) cycle(c *cell) *diag.Fault {
	loop := e.trail[c.start:]
	first := loop[0]
	if fault := e.spend(faultWeight*len(loop), first.template); fault != nil {
		return fault
	}
	fault := e.fault(first, diag.Cycle, "reference cycle: %s needs itself", e.keyPath(first.cell))
	for _, s := range loop {
		fault.Note(s.template.Pos(), "%s uses %s", e.keyPath(s.cell), diag.Clip(s.source))
		fault.Loop = append(fault.Loop, s.template.Pos().String())
	}
	fault.Notes = diag.Abridge(fault.Notes)
	return fault
}

// unanswered describes a query that met a fault in a node.
func (e *Evaluator) unanswered(s step, cause *diag.Fault) *diag.Fault {
	kind := cause.Kind
	if kind == diag.MissingReference { // another node's is not for this one to forgive
		kind = diag.FailedQuery
	}
	if len(cause.Nodes) == 0 {
		return e.fault(s, kind, "cannot answer %s: %s", diag.Clip(s.source), cause.Message)
	}
	fault := e.fault(s, kind, "cannot answer %s: node %s fails", diag.Clip(s.source), cause.Nodes[0])
	if cause.Key == "" {
		fault.Note(cause.Pos, "%s,", cause.Message)
	} else {
		fault.Note(cause.Pos, "%s, in %s", cause.Message, cause.Key)
	}
	fault.Notes = diag.Abridge(append(fault.Notes, cause.Notes...))
	fault.Suggest, fault.Cause, fault.IsCostly = cause.Suggest, cause, cause.IsCostly
	return fault
}
