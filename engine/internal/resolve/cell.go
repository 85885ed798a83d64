package resolve

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/value"
)

// cell is one node's work on one unfinished value. It goes in two stages: the
// head is the value resolved by one level, which is all that a path through it
// or a merge over it needs, and done has every member finished too.
type cell struct {
	source     *value.Value
	head, done *value.Value
	fault      *diag.Fault // of the first stage that is not reached

	target  *cell   // set if the value is just that of another cell
	owner   *cell   // the cell that has the members: this one, or the last target
	members []*cell // in the order of head's items; made on demand

	parent *cell
	index  int32 // among the members of parent
	start  int32 // the length of the trail when the current stage began
	steps  int32 // the longest chain of references behind its head
	depth  uint16
	busy   bool // a stage is under way, so to come back here is a cycle
}

// spot is a value resolved by one level. The cell holds its members; it is nil
// if the value is finished, or is new and belongs to whoever asked.
type spot struct {
	head *value.Value
	cell *cell
}

// recursionLimit keeps the Go stack far below its maximum, past which the process would end.
const recursionLimit = 50 * limit.Nesting

func (e *Evaluator) head(c *cell) (spot, *diag.Fault) {
	if c.head == nil && c.fault == nil {
		if c.busy {
			return spot{}, e.cycle(c)
		}
		e.findHead(c)
	}
	if c.head == nil {
		return spot{}, c.fault
	}
	e.steps = max(e.steps, c.steps)
	if c.done != nil {
		return spot{head: c.done}, nil
	}
	return spot{c.head, c}, nil
}

func (e *Evaluator) findHead(c *cell) {
	if fault := e.spend(cellWeight, c.source); fault != nil {
		c.fault = e.locate(fault, c)
		return
	}
	outerSteps := e.steps
	c.busy, c.start, e.steps = true, int32(len(e.trail)), 0
	found, fault := e.evaluate(c, c.source)
	c.busy, c.steps, e.steps = false, e.steps, outerSteps
	switch {
	case fault != nil:
		c.fault = e.locate(fault, c)
	case !found.head.Is(value.Unfinished):
		if c.fault = e.locate(found.head.CheckLimits(), c); c.fault == nil {
			c.head, c.done = found.head, found.head
		}
	case found.cell != nil:
		c.head, c.target, c.owner = found.head, found.cell, found.cell.owner
	default:
		c.head, c.owner = found.head, c
	}
}

// evaluate resolves by one level a value that is the source, or one layer, of a cell.
func (e *Evaluator) evaluate(c *cell, v *value.Value) (spot, *diag.Fault) {
	switch payload := v.Payload().(type) {
	case *expr.Template:
		return e.template(site{c, v}, payload.Parts)
	case *merge.Stack:
		return e.fold(c, payload)
	case *link:
		return e.followLink(payload)
	case *automatic:
		e.usedAutomatic = true
		return spot{head: e.input.Automatic}, nil
	}
	return spot{head: v}, nil
}

// member returns the cell of an unfinished member of c's head.
func (e *Evaluator) member(c *cell, index int) *cell {
	c = c.owner
	if c.members == nil {
		c.members = e.arena.slots.take(len(c.head.Items()))
	}
	if c.members[index] == nil {
		member := e.arena.newCell(c.head.Items()[index])
		member.parent, member.index, member.depth = c, int32(index), c.depth+1
		c.members[index] = member
	}
	return c.members[index]
}

// descend returns a member of a list or map, resolved by one level.
func (e *Evaluator) descend(from spot, index int) (spot, *diag.Fault) {
	if item := from.head.Items()[index]; !item.Is(value.Unfinished) {
		return spot{head: item}, nil
	}
	return e.head(e.member(from.cell, index))
}

func (e *Evaluator) finishSpot(at spot) (*value.Value, *diag.Fault) {
	if at.cell == nil {
		return at.head, nil
	}
	return e.finish(at.cell)
}

func (e *Evaluator) finish(c *cell) (*value.Value, *diag.Fault) {
	if _, fault := e.head(c); fault != nil {
		return nil, fault
	}
	if c.done != nil || c.fault != nil {
		return c.done, c.fault
	}
	if c.busy {
		return nil, e.cycle(c)
	}
	if c.depth >= limit.Nesting || e.recursion > recursionLimit {
		return nil, e.locate(value.TooDeep(c.head.Pos()), c)
	}
	c.busy, c.start = true, int32(len(e.trail))
	e.recursion++
	before := e.memory
	done, fault := e.finishHead(c)
	e.recursion--
	c.busy = false
	c.fault = e.locate(fault, c)
	if fault != nil {
		return nil, c.fault
	}
	if stack, ok := c.source.Payload().(*merge.Stack); ok && !c.source.Is(value.PerNode) {
		stack.FinishedWeight.Store(int64(e.memory - before))
		stack.Finished.Store(done)
	}
	c.done = done
	return done, nil
}

func (e *Evaluator) finishHead(c *cell) (*value.Value, *diag.Fault) {
	target, conceals := c.target, false
	if l, ok := c.source.Payload().(*link); ok {
		target, conceals = l.target, l.secret != nil
	}
	if target != nil {
		e.trail = append(e.trail, stepOf(c, c.source))
		done, fault := e.finish(target)
		e.trail = e.trail[:len(e.trail)-1]
		// Only a link that opens a map, or conceals it, can differ from its target.
		if fault != nil || c.target != nil || !done.Is(value.Unopened) && !conceals {
			return done, fault
		}
	}
	return e.finishMembers(c)
}

func (e *Evaluator) finishMembers(c *cell) (*value.Value, *diag.Fault) {
	sources := c.head.Items()
	if fault := e.spend(itemWeight*len(sources), c.head); fault != nil {
		return nil, fault
	}
	items := make([]*value.Value, len(sources))
	var passedOver *diag.Fault
	hasDeleted := false
	for i, item := range sources {
		if item.Is(value.Unfinished) {
			var fault *diag.Fault
			if item, fault = e.finishMember(c, i, item); fault != nil {
				if !e.goesOnAfter(fault) {
					return nil, fault
				}
				passedOver = fault
			} else if item == merge.Deleted {
				item, hasDeleted = nil, true
			}
		}
		items[i] = item
	}
	if passedOver != nil {
		return nil, passedOver
	}
	var done *value.Value
	if hasDeleted {
		done = c.head.Keeping(items)
	} else {
		done = c.head.WithItems(items)
	}
	return done, done.CheckLimits()
}
