package resolve

import (
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/value"
)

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
	return c.head.Keeping(items)
}

// failed stands in for a value that has a fault.
var failed = new(value.Holder).Defer(nil, 0, "", diag.Pos{})
