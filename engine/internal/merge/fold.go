package merge

import (
	"cmp"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// Follower supplies what only a node knows.
type Follower interface {
	// Follow resolves a deferred layer by one level: the members of a map or list may stay deferred.
	Follow(layer *value.Value) (*value.Value, *diag.Fault)
	// Forgive is told of each missing reference that a later layer made harmless.
	Forgive(missing *diag.Fault)
}

// outcome is the state of a key after some of its layers.
type outcome struct {
	value *value.Value
	from  *Layer // the last layer that counted
	lock  *Layer
	fault *diag.Fault
}

// folding is an outcome in the making.
type folding struct {
	outcome
	rules    *Rules
	follower Follower
	// run holds maps, or lists, that are yet to be joined; value is the last of
	// them. Joining them at once keeps the cost linear.
	run      []*value.Value
	lists    []listLayer // the last list that was set and those after it, if the rules edit lists
	forgiven []*diag.Fault
	step     *Step // if set, apply notes here what the layer did
}

// Fold merges the layers of a stack by one level. The fault may be shared with other nodes.
func (r *Rules) Fold(stack *Stack, follower Follower) (*value.Value, *diag.Fault) {
	if r.isStatic(stack) {
		known := r.foldStatic(stack)
		return known.value, known.fault
	}
	f := folding{outcome: outcome{value: value.None}, rules: r, follower: follower}
	f.layers(stack, true)
	if f.fault != nil {
		return nil, f.fault
	}
	if len(f.forgiven) > 0 && f.value.Kind().IsContainer() {
		return nil, f.forgiven[0]
	}
	for _, missing := range f.forgiven {
		follower.Forgive(missing)
	}
	f.joinRun()
	return f.value, f.fault
}

// isStatic reports whether every node folds a stack alike. An edit of a list can depend on a reference in it.
func (r *Rules) isStatic(stack *Stack) bool {
	return stack.static && (!stack.hasList || !r.editsLists())
}

func (r *Rules) foldStatic(stack *Stack) *outcome {
	if known := stack.folded.Load(); known != nil {
		return known
	}
	f := folding{outcome: outcome{value: value.None}, rules: r}
	f.layers(stack, true)
	if f.fault == nil {
		f.joinRun()
	}
	result := f.outcome
	stack.folded.CompareAndSwap(nil, &result)
	return cmp.Or(stack.folded.Load(), &result) // it may be forgotten already
}

// layers applies each layer of a stack, which is the whole or the start of a key's layers.
func (f *folding) layers(stack *Stack, whole bool) {
	if earlier := stack.earlier; earlier != nil && f.rules.isStatic(earlier) {
		f.outcome = *f.rules.foldStatic(earlier)
	} else if earlier != nil {
		f.layers(earlier, false)
	}
	for i := 0; i < len(stack.layers) && f.fault == nil; i++ {
		f.apply(&stack.layers[i], whole && i == len(stack.layers)-1, len(stack.layers)-i)
	}
}

func (f *folding) apply(layer *Layer, isLast bool, remaining int) {
	later := f.follow(layer, isLast)
	if f.fault != nil {
		return
	}
	if later == Deleted { // a member of a map that a reference brought
		f.step.note(Ignores, later)
		if f.from == nil {
			f.value = Deleted
		}
		return
	}
	if f.lock != nil {
		f.step.note(Ignores, later)
		if f.rules.StrictConstants {
			f.fault = diag.New(diag.Conflict, layer.Pos(), "cannot change a constant").
				Note(f.lock.Pos(), "it is made constant with %c", f.rules.ConstantMark)
		}
		return
	}
	effect, setting := Replaces, ""
	if layer.Marks&Override == 0 {
		effect = Sets
		if f.from != nil {
			effect, setting = f.rules.Effect(f.value.Kind(), later.Kind())
		}
	}
	f.step.note(effect, later)
	if f.rules.editsLists() {
		f.gatherList(layer, later, effect)
	}
	switch effect {
	case Deletes:
		f.run, later = f.run[:0], Deleted
	case Sets, Replaces:
		f.run = f.run[:0]
	case Merges, Appends:
		if f.run == nil {
			f.run = make([]*value.Value, 0, remaining+1)
		}
		if len(f.run) == 0 {
			f.run = append(f.run, f.value)
		}
		f.run = append(f.run, later)
	case Clashes:
		f.fault = diag.New(diag.Conflict, layer.Pos(), "cannot merge %s over %s", later.Kind(), f.value.Kind()).
			Note(f.from.Pos(), "it is set to %s", f.value.Kind()).
			Note(diag.Pos{}, "to replace it, put %c before the key, or set %s", f.rules.OverrideMark, setting)
		return
	}
	f.value, f.from = later, layer
	if layer.Marks&Constant != 0 {
		f.lock = layer
	}
}

// gatherList keeps what editLists needs. Like the run, it waits, so that a fault in a discarded list never shows.
func (f *folding) gatherList(layer *Layer, later *value.Value, effect Effect) {
	switch {
	case effect == Clashes:
		return
	case effect != Appends:
		if f.step != nil && len(f.lists) > 0 {
			_, _ = f.rules.editLists(f.lists, f.follower) // only for the effects of its steps
		}
		f.lists = f.lists[:0]
	case len(f.lists) == 0:
		f.lists = append(f.lists, listLayer{list: f.value})
	}
	if later.Kind() == value.List {
		f.lists = append(f.lists, listLayer{later, layer.edits, f.step})
	}
}

func (f *folding) follow(layer *Layer, isLast bool) *value.Value {
	if layer.Value.Kind() != value.Deferred {
		return layer.Value
	}
	followed, fault := f.follower.Follow(layer.Value)
	if fault != nil && fault.Kind == diag.MissingReference &&
		f.rules.ForgiveMissing && !isLast && !f.value.Kind().IsContainer() {
		f.forgiven = append(f.forgiven, fault)
		return value.None
	}
	f.fault = fault
	return followed
}

func (f *folding) joinRun() {
	switch {
	case len(f.lists) > 1 || len(f.lists) == 1 && f.lists[0].edits:
		f.value, f.fault = f.rules.editLists(f.lists, f.follower)
	case len(f.run) == 0:
	case f.value.Kind() == value.Map:
		f.value = f.rules.joinMaps(f.run)
	default:
		f.value, f.fault = joinLists(f.run)
	}
}
