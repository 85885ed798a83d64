package cascade

import (
	"cmp"
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/display"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/value"
)

// conflict is one record. Once it is complete, its message says all in one line, and holds no secret.
type conflict struct {
	*diag.Fault
	class    class
	earlier  diag.Pos
	path     path // nil if it has none
	pathText *value.Value

	// Of a change: its values, not yet redacted, and where the first was set. Either value can be nil.
	from, to *value.Value
	was      diag.Pos
}

// record gives a conflict the current path, and keeps it.
func (c *Cascade) record(index int, record *conflict) {
	const changeText = 100 // about what complete adds
	record.path = slices.Clone(c.path)
	c.conflicts = slices.Insert(c.conflicts, index, record)
	c.spend(&c.recorded, conflictValues, len(record.Message)+changeText+c.path.weight(), record.Pos)
}

// complete puts what a change does before its message. That costs more than
// merging, so it waits until it can be done on all cores.
func (r *conflict) complete(policy redact.Policy) {
	if r.path == nil {
		return
	}
	r.pathText = value.Of(r.path.String())
	r.Key = diag.Clip(r.pathText.Text())
	const width = 40
	scope := r.path.scope(policy)
	brief := func(v *value.Value) string { return display.Brief(scope.Value(v), width) }
	switch {
	case r.from != nil && r.to != nil:
		r.Message = r.Key + " changes from " + brief(r.from) + " (set at " + r.was.String() + ") to " + brief(r.to) + r.Message
	case r.from != nil:
		r.Message = r.Key + " (set at " + r.was.String() + ") is deleted" + r.Message
	case r.to != nil:
		r.Message = r.Key + " is set to " + brief(r.to) + r.Message
	}
}

func (c *Cascade) recordOverride(of *conflict) {
	scope := c.path.scope(c.policy)
	shown := func(v *value.Value) *value.Value {
		if v == nil {
			return value.None
		}
		return scope.Value(v)
	}
	record := value.Record(overrideKeys, value.Of(c.path.String()), value.Of(c.source.Layer.String()), value.Of(c.source.Path),
		shown(of.from), shown(of.to), textOrNull(c.source.Reason))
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

func (c *Cascade) conflictRecords() *value.Value {
	// Most records repeat these few texts.
	common := map[string]*value.Value{string(informational): value.Of(string(informational)), override.Name: value.Of(override.Name)}
	for _, s := range c.found.Sources {
		common[s.Path] = value.Of(s.Path)
	}
	textOf := func(text string) *value.Value {
		if known := common[text]; known != nil {
			return known
		}
		return value.Of(text)
	}
	records := make([]*value.Value, len(c.conflicts))
	parallel.InBatches(len(records), func(i int) {
		record, places := c.conflicts[i], make([]*value.Value, 0, 2)
		for _, pos := range []diag.Pos{record.earlier, record.Pos} {
			if pos.File != nil {
				places = append(places, value.Record(placeKeys, textOf(pos.FileName()), value.IntOf(int(pos.Line))))
			}
		}
		records[i] = value.Record(conflictKeys, textOf(string(record.class)), textOf(record.Kind.Name),
			cmp.Or(record.pathText, value.None), value.Of(record.Message), listOf(places))
	})
	return listOf(records)
}
