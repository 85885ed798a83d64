package trace

import (
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/explain"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/inherit"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/resolve"
)

// Writes is all that the files of one node write.
type Writes struct{ top *place }

// NewWrites returns the writes of a chain. They are good until its evaluator is released.
func NewWrites(e *resolve.Evaluator, chain *inherit.Chain) Writes {
	top := &place{evaluator: e}
	for rank, layer := range (merge.Layer{Value: chain.Input.Parameters}).AppendSpread(nil) {
		top.writes = append(top.writes, write{Layer: layer, rank: rank})
	}
	return Writes{top}
}

// Last returns the place of the last write that adds to the value at a path.
func (w Writes) Last(path expr.Path) (pos diag.Pos) {
	for _, e := range w.top.history(path) {
		if e.lasts(path) {
			pos = e.written().step().Pos()
		}
	}
	return pos
}

// entry is one write in the history of a path.
type entry struct {
	origin
	effect      explain.Effect
	discardedBy *entry
	uses        []use
}

func (o origin) step() *merge.Step { return &o.steps[o.index] }

// written returns the write that a file has: this one, or the reference that supplied it.
func (o origin) written() origin {
	if from := o.writes[o.index].supplier; from != nil {
		return from.origin
	}
	return o
}

func (o origin) entry() *entry {
	e := &entry{origin: o, effect: explain.EffectOf(o.step().Effect)}
	switch {
	case o.index == 0: // even ~key has nothing to replace
		e.effect = explain.Set
	case o.step().Followed == nil:
		e.effect = explain.Replaced
	}
	return e
}

// history lists, in merge order, the writes to a path that leads through the place, and those above it that count.
func (p *place) history(path expr.Path) []*entry {
	p.record()
	var all, lasting []*entry
	for _, r := range p.runs {
		first, entries := origin{p, r.indexes[0]}, r.history(path)
		if !r.isAside {
			if len(lasting) > 0 {
				entries = discard(lasting, first, entries)
			}
			lasting = slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return !e.lasts(path) })
		}
		all = append(all, entries...)
	}
	slices.SortStableFunc(all, func(a, b *entry) int { return a.writes[a.index].rank - b.writes[b.index].rank })
	return all
}

func (r *run) history(path expr.Path) (entries []*entry) {
	if r.depth == len(path) || r.steps[r.indexes[0]].Fault != nil {
		for _, index := range r.indexes {
			entries = append(entries, origin{r.place, index}.entry())
		}
		return entries
	}
	if member := r.member(path[r.depth]); member != nil {
		entries = member.history(path)
	}
	for i := 0; i < len(entries) && r.isAside; i++ {
		entries[i].effect = explain.Ignored
	}
	return entries
}

// lasts reports whether the entry is a write to the path that is part of its value so far.
func (e *entry) lasts(path expr.Path) bool {
	return e.depth == len(path) && e.discardedBy == nil && e.effect != explain.Ignored
}

// discard notes that a write has done away with earlier ones, and makes it the first of the later entries.
func discard(earlier []*entry, by origin, later []*entry) []*entry {
	cause := by.entry()
	if len(later) > 0 && later[0].written() == by.written() {
		later[0].effect = cause.effect
	} else {
		later = slices.Insert(later, 0, cause)
	}
	for _, e := range earlier {
		e.discardedBy = later[0]
	}
	return later
}
