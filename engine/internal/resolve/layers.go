package resolve

import (
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/value"
)

func (e *Evaluator) fold(c *cell, stack *merge.Stack) (spot, *diag.Fault) {
	if fault := e.spend(stackWeight+stack.Weight(), c.source); fault != nil {
		return spot{}, fault
	}
	if done := stack.Finished.Load(); done != nil && e.watcher.Folds == nil {
		return spot{head: done}, e.spend(int(stack.FinishedWeight.Load()), c.source)
	}
	outer := e.folding
	e.folding = c
	head, fault := e.Rules.Fold(stack, (*follower)(e))
	e.folding = outer
	if e.watcher.Folds != nil {
		e.watcher.Folds(stack, Key{e, c})
	}
	return spot{head: head}, fault
}

// follower is the evaluator as merge.Fold sees it.
type follower Evaluator

func (f *follower) Follow(layer *value.Value) (*value.Value, *diag.Fault) {
	e, c := (*Evaluator)(f), f.folding
	found, fault := e.evaluate(c, layer)
	if fault == nil {
		fault = e.spend(merge.Weight(found.head), layer)
	}
	if fault != nil {
		return nil, fault
	}
	return e.linked(found, stepOf(c, layer)), nil
}

func (f *follower) Forgive(missing *diag.Fault) { f.warnings = append(f.warnings, missing) }

// link stands for a member of a list or map that a reference brought into a
// merge. It gives that member's result, so the marks that shaped it are gone
// and nothing merged over it reaches the original.
type link struct {
	holder value.Holder
	target *cell
	via    step
	opens  bool
	secret *redact.Scope // the target's place, if that makes it secret
}

func (l *link) value() *value.Value {
	flags := value.PerNode
	if !l.opens {
		flags |= value.Unopened
	}
	return l.holder.Defer(l, flags, "", l.target.source.Pos())
}

// Opened implements merge.Opener.
func (l *link) Opened() *value.Value {
	return (&link{target: l.target, via: l.via, opens: true, secret: l.secret}).value()
}

// linked returns the head of another key with a link in place of each unfinished member.
func (e *Evaluator) linked(at spot, via step) *value.Value {
	if at.cell == nil {
		return at.head
	}
	items := slices.Clone(at.head.Items())
	for i, item := range items {
		if !item.Is(value.Unfinished) {
			continue
		}
		member := e.member(at.cell, i)
		items[i] = member.done
		if member.done == nil || member.done == merge.Deleted {
			items[i] = (&link{target: member, via: via}).value()
			e.memory += linkWeight + cellWeight
		}
	}
	return at.head.WithItems(items)
}

func (e *Evaluator) followLink(l *link) (spot, *diag.Fault) {
	if fault := e.enter(l.via); fault != nil {
		return spot{}, fault
	}
	found, fault := e.head(l.target)
	e.trail = e.trail[:len(e.trail)-1]
	if fault == nil && l.secret != nil && found.head != merge.Deleted {
		found = e.concealed(found, *l.secret, l.via)
	}
	if fault != nil || !l.opens || found.head.Kind() != value.Map {
		return found, fault
	}
	return spot{head: e.Rules.Open(e.linked(found, l.via))}, nil
}
