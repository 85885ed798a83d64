package resolve

import (
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/value"
)

// query works out this node's side of each test, and has the query answered.
func (e *Evaluator) query(s step, query *expr.Query) (*value.Value, *diag.Fault) {
	if e.input.Queries == nil {
		return nil, e.fault(s, diag.FailedQuery, "a class name cannot depend on the query %s", diag.Clip(s.source))
	}
	operands := make([]*value.Value, len(query.Tests))
	for i, test := range query.Tests {
		operands[i] = test.Literal
		if test.Self != nil {
			var fault *diag.Fault
			if operands[i], fault = e.ownOperand(s, test.Self); fault != nil {
				return nil, fault
			}
		}
	}
	e.endTurn()
	answer, cause := e.input.Queries.Answer(query, operands)
	if cause != nil {
		return nil, e.unanswered(s, cause)
	}
	return answer, nil
}

func (e *Evaluator) ownOperand(s step, path expr.Path) (*value.Value, *diag.Fault) {
	found, reached, fault := e.walk(e.parameters, path)
	switch {
	case fault != nil:
		return nil, fault
	case reached < len(path):
		return nil, e.missingReference(s, path, reached, found.head)
	case found.head.Kind() == value.Null:
		return nil, e.fault(s, diag.FailedQuery, "cannot answer %s: self%s%s is null",
			diag.Clip(s.source), e.Syntax.Delimiter, e.Syntax.JoinPath(path.Texts()))
	}
	return e.finishSpot(found)
}

// Export returns one finished export, or nil if the node lacks it. If lenient,
// each value in it that has a missing reference is dropped.
func (e *Evaluator) Export(path expr.Path, lenient bool) (*value.Value, *diag.Fault) {
	export, fault := e.export(path, lenient)
	if fault == nil && export != nil && e.TracksSecrets {
		export = e.concealed(spot{head: export}, e.scopeOf(e.exports, path), step{}).head
	}
	return export, fault
}

func (e *Evaluator) export(path expr.Path, lenient bool) (*value.Value, *diag.Fault) {
	found, reached, fault := e.walk(e.exports, path)
	switch {
	case fault != nil && lenient && fault.Kind == diag.MissingReference:
		return nil, nil
	case fault != nil || reached < len(path):
		return nil, fault
	case lenient && found.cell != nil:
		return (&pruning{e, map[*cell]*value.Value{}}).prune(found.cell, 1)
	}
	return e.finishSpot(found)
}

// pruning finishes values without the members that have a missing reference.
type pruning struct {
	*Evaluator
	pruned map[*cell]*value.Value // nil while in progress
}

func (p *pruning) prune(c *cell, depth int) (*value.Value, *diag.Fault) {
	done, fault := p.finish(c)
	switch {
	case done == merge.Deleted:
		return nil, nil
	case fault == nil || fault.Kind != diag.MissingReference:
		return done, fault
	case c.head == nil:
		return nil, nil
	case depth > limit.Nesting:
		return nil, p.locate(value.TooDeep(c.head.Pos()), c)
	}
	if known, seen := p.pruned[c.owner]; known != nil {
		return known, nil
	} else if seen { // the missing reference hid a cycle from finish
		return nil, p.locate(diag.New(diag.Cycle, c.source.Pos(), "reference cycle: the value holds itself"), c)
	}
	p.pruned[c.owner] = nil
	items := slices.Clone(c.head.Items())
	for i, item := range items {
		if !item.Is(value.Unfinished) {
			continue
		}
		if items[i], fault = p.prune(p.member(c, i), depth+1); fault != nil {
			return nil, fault
		}
	}
	done = c.head.Keeping(items)
	p.pruned[c.owner] = done
	return done, p.locate(done.CheckLimits(), c)
}
