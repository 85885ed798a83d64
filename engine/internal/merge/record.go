package merge

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// Step is what one layer did to its key.
type Step struct {
	Layer
	Effect   Effect
	Followed *value.Value // the layer resolved by one level; nil if that fails
	Fault    *diag.Fault
}

func (s *Step) note(effect Effect, followed *value.Value) {
	if s != nil {
		s.Effect, s.Followed = effect, followed
	}
}

// AppendSpread appends the layer or, if its value is a stack, the layers of that.
func (l Layer) AppendSpread(layers []Layer) []Layer {
	if stack, isStack := l.Value.Payload().(*Stack); isStack {
		return stack.AppendLayers(layers)
	}
	return append(layers, l)
}

// Record folds the spread layers of one key as Fold does, and returns a step for
// each. It uses no cached result, and passes over a layer that fails. The head is
// the key's value, merged by one level, or nil if it is too large.
func (r *Rules) Record(layers []Layer, follower Follower) (steps []Step, head *value.Value) {
	steps = make([]Step, len(layers))
	f := folding{outcome: outcome{value: value.None}, rules: r, follower: follower}
	for i := range layers {
		f.step = &steps[i]
		f.step.Layer = layers[i]
		f.apply(&layers[i], i == len(layers)-1, len(layers)-i)
		f.step.Fault, f.fault = f.fault, nil
	}
	f.joinRun()
	return steps, f.value
}
