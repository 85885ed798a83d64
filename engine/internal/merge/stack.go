// Package merge holds the rules by which later files build on earlier ones.
//
// Merging is lazy and goes by key. A Stack keeps the layers that files gave one
// key. Folding it yields one level of the result: where maps meet, each member
// that several of them have becomes a Stack in turn. So nothing below a key is
// looked at until it is needed, and a fault in what is discarded never shows.
package merge

import (
	"sync/atomic"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// Marks are what the prefixes of a key ask for.
type Marks uint8

// The marks.
const (
	Override Marks = 1 << iota // ~key
	Constant                   // =key
)

// Layer is the value that one file gives one key.
type Layer struct {
	Key   *value.Key // nil at the top level
	Value *value.Value
	Marks Marks
	edits bool // the value is a list whose knockouts and markers count
}

// Pos returns where the layer's key was written.
func (l *Layer) Pos() diag.Pos {
	if l.Key == nil || l.Key.Pos().File == nil {
		return l.Value.Pos()
	}
	return l.Key.Pos()
}

// Stack is the layers of one key, in merge order: the payload of a deferred
// value. Marks live only here, so a finished value has none.
type Stack struct {
	holder  value.Holder
	earlier *Stack // the first layers, if other stacks share them
	layers  []Layer
	static  bool // no layer is a reference, so every node folds it alike
	hasList bool
	weight  int

	folded atomic.Pointer[outcome] // of a static stack
	// Finished caches the final value of a stack that is not value.PerNode, and
	// FinishedWeight the memory that it took.
	Finished       atomic.Pointer[value.Value]
	FinishedWeight atomic.Int64
}

// Pile returns the deferred merge of opened maps, given in merge order.
func Pile(maps ...*value.Value) *value.Value {
	stack := &Stack{layers: make([]Layer, 0, len(maps))}
	for _, m := range maps {
		if m.Kind() != value.Map || len(m.Items()) > 0 {
			stack.push(Layer{Value: m})
		}
	}
	switch {
	case stack.earlier == nil && len(stack.layers) == 0:
		return value.EmptyMap
	case stack.earlier != nil && len(stack.layers) == 0:
		return stack.earlier.holder.Value()
	}
	return stack.seal()
}

// push adds a layer, or all layers of a value that is itself a stack.
func (s *Stack) push(layer Layer) {
	inner, isStack := layer.Value.Payload().(*Stack)
	switch {
	case !isStack:
		s.layers = append(s.layers, layer)
	case s.earlier == nil && len(s.layers) == 0:
		s.earlier = inner
	default:
		s.layers = inner.AppendLayers(s.layers)
	}
}

// AppendLayers appends all layers, in merge order.
func (s *Stack) AppendLayers(layers []Layer) []Layer {
	if s.earlier != nil {
		layers = s.earlier.AppendLayers(layers)
	}
	return append(layers, s.layers...)
}

// seal ends the pushing and returns the stack as a value.
func (s *Stack) seal() *value.Value {
	s.static = s.earlier == nil || s.earlier.static
	s.hasList = s.earlier != nil && s.earlier.hasList
	perNode := s.earlier != nil && s.earlier.holder.Value().Is(value.PerNode)
	if s.earlier != nil {
		s.weight = s.earlier.weight
	}
	for i := range s.layers {
		layer := s.layers[i].Value
		s.weight += Weight(layer)
		s.static = s.static && layer.Kind() != value.Deferred
		s.hasList = s.hasList || layer.Kind() == value.List
		perNode = perNode || layer.Is(value.PerNode)
	}
	var flags value.Flags
	if perNode {
		flags = value.PerNode
	}
	return s.holder.Defer(s, flags, "", s.layers[len(s.layers)-1].Value.Pos())
}

// Weight returns about how many bytes it takes to fold one layer into others.
func Weight(layer *value.Value) int {
	const perItem, perMember = 16, 56
	if layer.Kind() == value.Map {
		return perMember * len(layer.Items())
	}
	return perItem * len(layer.Items())
}

// Weight returns that of all layers, less those that are deferred.
func (s *Stack) Weight() int { return s.weight }

// Forget frees all that has been folded below a value, if it is a stack.
func Forget(v *value.Value) {
	for stack, _ := v.Payload().(*Stack); stack != nil; stack = stack.earlier {
		stack.folded.Store(nil)
	}
}
