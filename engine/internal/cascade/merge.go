package cascade

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/value"
)

// write is what the current source has at the current path.
type write struct {
	name    *value.Key
	pos     diag.Pos
	written *value.Value
}

func (c *Cascade) mergeMap(n *node, later *value.Value) {
	for i, key := range later.Keys().List() {
		if merge.IsMarker(key) || c.fault != nil {
			continue
		}
		w, old := write{key, key.Pos(), later.Items()[i]}, n.members.Find(key.Name)
		c.enter(key.Text(), false)
		c.apply(n, old, w, keyEffect(old, w.written))
		c.leave()
	}
}

func keyEffect(old *node, later *value.Value) merge.Effect {
	switch {
	case old == nil && later.Kind() == value.Null:
		return merge.Ignores
	case old == nil:
		return merge.Sets
	case old.value.Kind() == value.List && later.Kind() == value.List &&
		len(later.Items()) > 0 && hasMembers(later) && old.hasMembers():
		return merge.Merges
	}
	effect, _ := rules.Effect(old.value.Kind(), later.Kind())
	return effect
}

func (c *Cascade) mergeList(n *node, later *value.Value) {
	for i, id := range c.distinctIDs(later) {
		if id == nil || c.fault != nil {
			continue
		}
		item, old := later.Items()[i], n.members.Find(id.Name)
		_, isMarked := merge.Unmark(item)
		effect := merge.ItemEffect(old != nil, isMarked)
		c.enter(id.Text(), true)
		if effect == merge.Ignores {
			c.unknownID(item)
		}
		c.apply(n, old, write{id, item.Pos(), item}, effect)
		c.leave()
	}
}

// apply carries out one write to a member of parent. A change that a lock
// forbids is left undone, so that each later source is judged against the locked value.
func (c *Cascade) apply(parent, old *node, w write, effect merge.Effect) {
	var fresh *value.Value
	recorded := len(c.conflicts)
	if effect == merge.Sets || effect == merge.Replaces {
		fresh = c.cleaned(w.written, true)
	}
	if c.history != nil {
		c.history.note(c, old, w, fresh, effect)
	}
	change := change{write: w, old: old, fresh: fresh, recordAt: recorded}
	switch effect {
	case merge.Merges:
		c.open(old, w.written) // first, since its members are still the earlier source's
		old.source, old.pos = c.source, w.pos
		if w.written.Kind() == value.Map {
			c.mergeMap(old, w.written)
		} else {
			c.mergeList(old, w.written)
		}
	case merge.Sets:
		if c.admitNew(change) {
			parent.members.Add(c.shared(w.name), newNode(fresh, c.source, w.pos))
		}
	case merge.Replaces:
		if c.admit(change) {
			*old = newNode(fresh, c.source, w.pos)
		}
	case merge.Deletes:
		if c.admit(change) {
			parent.members.Remove(w.name.Name)
		}
	default: // ignored
	}
}
