package query

import (
	"slices"

	"ferroclass/engine/internal/expr"
)

// condition is a test with its column and the Identity of its operand.
type condition struct {
	or, negated bool
	column      *column
	operand     string
}

func newCondition(test expr.Test, tested *column, operand string) condition {
	tested.grouping.Do(tested.group)
	return condition{test.Or, test.Negated, tested, operand}
}

// candidates returns, in order, some nodes among which are all that pass.
func (c condition) candidates() []int32 {
	if c.negated {
		return c.column.present
	}
	return c.column.groups[c.operand]
}

func (c condition) passes(place int32) bool {
	isEqual := c.operand != "" && c.column.identity[place] == c.operand
	return c.column.values[place] != nil && isEqual != c.negated
}

// conditions fold from left to right; "and" does not bind tighter than "or".
type conditions []condition

// matching returns the nodes that pass, in node order, without looking at every node.
func (all conditions) matching() []int32 {
	candidates := all[0].candidates()
	for _, c := range all[1:] {
		if more := c.candidates(); c.or {
			candidates = slices.Concat(candidates, more)
			slices.Sort(candidates)
			candidates = slices.Compact(candidates)
		} else if len(more) < len(candidates) {
			candidates = more
		}
	}
	var places []int32
	for _, place := range candidates {
		if all.pass(place) {
			places = append(places, place)
		}
	}
	return places
}

func (all conditions) pass(place int32) bool {
	result := true
	for _, c := range all {
		switch {
		case c.column.failed[place]:
			return false
		case c.or:
			result = result || c.passes(place)
		default:
			result = result && c.passes(place)
		}
	}
	return result
}
