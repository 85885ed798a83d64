package cascade

import (
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/discover"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/value"
)

// class says how much a conflict matters.
type class string

const (
	informational class = "informational"
	warning       class = "warning"
	blocking      class = "blocking"
)

// The kinds of conflict that merging finds.
var (
	permitted   = diag.NewCascadeKind("permitted")
	override    = diag.NewCascadeKind("override")
	typeChange  = diag.NewCascadeKind("type-change")
	mixedList   = diag.NewCascadeKind("mixed-list")
	unknownID   = diag.NewCascadeKind("unknown-id")
	siblings    = diag.NewCascadeKind("siblings")
	unexplained = diag.NewCascadeKind("unexplained")
	locked      = diag.NewCascadeKind("locked")
	duplicateID = diag.NewCascadeKind("duplicate-id")
)

// change is a write that replaces, deletes or adds a value.
type change struct {
	write
	old      *node        // nil if it adds
	fresh    *value.Value // nil if it deletes
	recordAt int          // its record goes before those of the marked items inside it
}

// admit records a change at the current path, and reports whether the locks let it through.
func (c *Cascade) admit(ch change) bool {
	from := ch.old.finish()
	if value.Same(from, ch.fresh) {
		return true
	}
	broken := c.breaches(from, ch.fresh)
	if ch.old == nil && len(broken) == 0 {
		return true
	}
	record := c.judge(ch, broken)
	record.from, record.to = from, ch.fresh
	c.record(ch.recordAt, record)
	if c.source.Layer == discover.Task || len(broken) > 0 {
		c.recordOverride(record)
	}
	return record.class != blocking
}

// judge picks the most severe class of a change, and there the first kind that fits.
func (c *Cascade) judge(ch change, broken []breach) *conflict {
	var was diag.Pos
	if ch.old != nil {
		was = ch.old.pos
	}
	earlier := was
	as := func(k class, kind *diag.Kind, format string, args ...any) *conflict {
		return &conflict{Fault: diag.New(kind, ch.pos, format, args...), class: k, earlier: earlier, was: was}
	}
	if denied := slices.DeleteFunc(slices.Clone(broken), func(b breach) bool { return b.isPermitted }); len(denied) > 0 {
		record := as(blocking, locked, ", but %s is locked at %s", denied[0].path(), denied[0].Pos)
		for _, b := range denied[1:] {
			record.Note(b.Pos, "%s is locked too,", b.path())
		}
		return record
	}
	replaces := ch.old != nil && ch.fresh != nil
	switch sibling := c.sibling(ch.old); {
	case replaces && shape(ch.old.value) != shape(ch.fresh):
		return as(warning, typeChange, ": %s replaces %s", shape(ch.fresh), shape(ch.old.value))
	case replaces && (isMixed(ch.written) || ch.old.members == nil && isMixed(ch.old.value)):
		return as(warning, mixedList, ": the list is replaced, since only some items have an id")
	case sibling.File != nil:
		earlier = sibling
		return as(warning, siblings, ", but %s does not depend on %s", c.source.Path, sibling.FileName())
	case ch.old != nil && c.source.Layer == discover.Task && c.source.Reason == nil:
		return as(warning, unexplained, ", and the task gives no override_reason")
	case len(broken) > 0:
		return as(informational, permitted, ", with permission to pass the lock on %s at %s", broken[0].path(), broken[0].Pos)
	}
	return as(informational, override, "")
}

func (l lock) path() string { return diag.Clip(discover.Paths.JoinPath(l.Path)) }

func shape(v *value.Value) string {
	if v.Kind().IsContainer() {
		return v.Kind().String()
	}
	return "a scalar"
}

// sibling returns where an unrelated file of the same platform or specialization layer wrote a part of n.
func (c *Cascade) sibling(n *node) diag.Pos {
	layer := c.source.Layer
	if n == nil || layer != discover.Platform && layer != discover.Specialization {
		return diag.Pos{}
	}
	if n.members == nil || n.isLeaf() {
		if n.source.Layer == layer && !c.source.DependsOn(n.source.File) {
			return n.pos
		}
		return diag.Pos{}
	}
	for _, child := range n.children() {
		if pos := c.sibling(child); pos.File != nil {
			return pos
		}
	}
	return diag.Pos{}
}

func (c *Cascade) unknownID(item *value.Value) {
	what := "an item without an id"
	if id := merge.ID(idOf(item)); id != nil {
		what = "the item " + diag.Clip(id.Text())
	}
	fault := diag.New(unknownID, item.Pos(), "%s: %s is marked for deletion, but matches no inherited item", diag.Clip(c.path.String()), what)
	c.record(len(c.conflicts), &conflict{Fault: fault, class: warning})
}

func (c *Cascade) duplicateID(first, again *value.Key) {
	fault := diag.New(duplicateID, again.Pos(), "%s has the id %s twice, first at %s",
		diag.Clip(c.path.String()), diag.Clip(again.Text()), first.Pos())
	c.record(len(c.conflicts), &conflict{Fault: fault, class: blocking, earlier: first.Pos()})
}
