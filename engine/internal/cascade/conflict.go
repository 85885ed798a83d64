package cascade

import (
	"cmp"
	"fmt"
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/discover"
	"ferroclass/engine/internal/display"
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

// conflict is one record. Its message says all in one line, and holds no secret.
type conflict struct {
	*diag.Fault
	class   class
	path    *value.Value // nil if it has none
	earlier diag.Pos
}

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
	from, to := c.shown(from), c.shown(ch.fresh)
	record := c.judge(ch, broken, c.describe(ch, from, to))
	c.record(ch.recordAt, record)
	if c.source.Layer == discover.Task || len(broken) > 0 {
		c.recordOverride(record, from, to)
	}
	return record.class != blocking
}

// shown returns a value at the current path without its secrets.
func (c *Cascade) shown(v *value.Value) *value.Value {
	if v == nil {
		return nil
	}
	return c.scope().Value(v)
}

// judge picks the most severe class of a change, and there the first kind that fits.
func (c *Cascade) judge(ch change, broken []breach, what string) conflict {
	var earlier diag.Pos
	if ch.old != nil {
		earlier = ch.old.pos
	}
	as := func(k class, kind *diag.Kind, format string, args ...any) conflict {
		return conflict{Fault: diag.New(kind, ch.pos, "%s%s", what, fmt.Sprintf(format, args...)), class: k, earlier: earlier}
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

// describe says what a change does, given its redacted values.
func (c *Cascade) describe(ch change, from, to *value.Value) string {
	const width = 40
	path := diag.Clip(c.pathText())
	switch {
	case from == nil:
		return fmt.Sprintf("%s is set to %s", path, display.Brief(to, width))
	case to == nil:
		return fmt.Sprintf("%s (set at %s) is deleted", path, ch.old.pos)
	}
	return fmt.Sprintf("%s changes from %s (set at %s) to %s", path, display.Brief(from, width), ch.old.pos, display.Brief(to, width))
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
	fault := diag.New(unknownID, item.Pos(), "%s: %s is marked for deletion, but matches no inherited item", diag.Clip(c.pathText()), what)
	c.record(len(c.conflicts), conflict{Fault: fault, class: warning})
}

func (c *Cascade) duplicateID(first, again *value.Key) {
	fault := diag.New(duplicateID, again.Pos(), "%s has the id %s twice, first at %s",
		diag.Clip(c.pathText()), diag.Clip(again.Text()), first.Pos())
	c.record(len(c.conflicts), conflict{Fault: fault, class: blocking, earlier: first.Pos()})
}

// record gives a conflict the current path, and keeps it.
func (c *Cascade) record(index int, record conflict) {
	record.path = value.Of(c.pathText())
	record.Key = diag.Clip(record.path.Text())
	c.conflicts = slices.Insert(c.conflicts, index, record)
	c.spend(&c.recorded, conflictValues, len(record.Message)+record.path.Size(), record.Pos)
}

func (c *Cascade) recordOverride(of conflict, from, to *value.Value) {
	record := value.Record(overrideKeys, value.Of(c.pathText()), value.Of(c.source.Layer.String()), value.Of(c.source.Path),
		cmp.Or(from, value.None), cmp.Or(to, value.None), textOrNull(c.source.Reason))
	c.overrides = append(c.overrides, record)
	c.spend(&c.recorded, record.Count(), record.Size(), of.Pos)
}

func (c *Cascade) faults(wanted func(class) bool) (faults []*diag.Fault) {
	for _, record := range c.conflicts {
		if wanted(record.class) {
			faults = append(faults, record.Fault)
		}
	}
	return faults
}
