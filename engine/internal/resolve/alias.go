package resolve

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/value"
)

// aliases remembers finished cells by their expr.Template.Alias. A node repeats
// a few references many times, and a repeat then needs no cell and no lookup.
type aliases [256]*cell

// finishMember finishes the item at an index of c's head.
func (e *Evaluator) finishMember(c *cell, index int, item *value.Value) (*value.Value, *diag.Fault) {
	template, isTemplate := item.Payload().(*expr.Template)
	if !isTemplate || template.Alias.Text() == "" || e.watcher.Uses != nil || e.TracksSecrets {
		return e.finish(e.member(c, index))
	}
	slot := &e.aliases[template.Alias.Hash()%uint32(len(e.aliases))]
	if known := *slot; known != nil && known.source.Text() == item.Text() {
		e.steps = max(e.steps, known.steps)
		return known.done, nil
	}
	member := e.member(c, index)
	done, fault := e.finish(member)
	if fault == nil {
		*slot = member
	}
	return done, fault
}
