package resolve

import (
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/value"
)

// Watcher is told what an evaluator does. No shortcut hides a step from a function that is set.
type Watcher struct {
	// Uses is told of each reference and query of a text, inner ones first, each time that it is resolved.
	Uses func(template *value.Value, use Use)
	// Folds is told of each key that has had its layers merged.
	Folds func(stack *merge.Stack, key Key)
}

// Use is one reference or query, as it was resolved.
type Use struct {
	Source     string
	Path       expr.Path // of a reference, with inner references filled in
	HasDefault bool

	Query  *expr.Query
	Answer *value.Value // nil if the query fails
}

// Key is a key that an evaluator works on.
type Key struct {
	evaluator *Evaluator
	cell      *cell
}

// String gives its path as a reference would write it.
func (k Key) String() string { return k.evaluator.keyPath(k.cell) }

// Watch sets the watcher, before anything is resolved.
func (e *Evaluator) Watch(watcher Watcher) { e.watcher = watcher }

// Record merges the layers of one key once more, step by step, as merge.Rules.Record does.
// The members of its results can be recorded in turn, until the evaluator is released.
func (e *Evaluator) Record(layers []merge.Layer) (steps []merge.Step, head *value.Value) {
	outer, warnings := e.folding, e.warnings
	e.folding = e.arena.newCell(value.None)
	steps, head = e.Rules.Record(layers, (*follower)(e))
	e.folding, e.warnings = outer, warnings
	return steps, head
}

// Head follows a path of the parameters as far as it leads. It returns the last
// value, resolved by one level, and how many segments it took.
func (e *Evaluator) Head(path expr.Path) (head *value.Value, reached int, fault *diag.Fault) {
	found, reached, fault := e.walk(e.parameters, path)
	return found.head, reached, fault
}

// Parameter returns one finished parameter, or nil if the node lacks it.
func (e *Evaluator) Parameter(path expr.Path) (*value.Value, *diag.Fault) {
	found, reached, fault := e.walk(e.parameters, path)
	if fault != nil || reached < len(path) {
		return nil, fault
	}
	done, fault := e.finishSpot(found)
	if fault == nil {
		fault = done.CheckWritten()
	}
	if fault != nil {
		return nil, fault
	}
	return done, nil
}

// Partial returns the parameters after Node has failed. A value that fails stays deferred.
func (e *Evaluator) Partial() *value.Value { return e.partial(e.parameters) }

func (e *Evaluator) partial(c *cell) *value.Value {
	if c.done != nil {
		return c.done
	}
	if c.owner != c || c.members == nil {
		return failed
	}
	items := slices.Clone(c.head.Items())
	for i, item := range items {
		if item.Is(value.Unfinished) {
			member := e.member(c, i)
			_, _ = e.finish(member) // a fault leaves it without done
			if items[i] = e.partial(member); items[i] == merge.Deleted {
				items[i] = nil
			}
		}
	}
	return c.head.Without(items)
}

var failed = new(value.Holder).Defer(nil, 0, "", diag.Pos{})
