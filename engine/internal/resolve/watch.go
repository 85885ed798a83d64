package resolve

import (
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
	for _, layer := range layers {
		_ = e.spend(stepWeight+merge.Weight(layer.Value), layer.Value) // the caller asks Spent
	}
	outer, warnings := e.folding, e.warnings
	e.folding = e.arena.newCell(value.None)
	steps, head = e.Rules.Record(layers, (*follower)(e))
	e.folding, e.warnings = outer, warnings
	return steps, head
}
