package cascade

import (
	"bytes"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/discover"
	"ferroclass/engine/internal/value"
)

// tracer lists who wrote each leaf of the result.
type tracer struct {
	*Cascade
	paths   []*value.Key
	records []*value.Value
	path    []byte
	// mayRepeat is set by a backslash, since the keys a\ and b give the same path as the key a:b.
	mayRepeat bool

	names map[*discover.Source]sourceNames
	lines []*value.Value // by number
}

// sourceNames is made once, since all the leaves of a source share it.
type sourceNames struct{ layer, file *value.Value }

func (c *Cascade) provenance(parameters *value.Value) *value.Value {
	leaves := countLeaves(parameters)
	c.spend(&c.recorded, leaves*provenanceValues, 0, c.lastPos())
	if c.fault != nil {
		return nil
	}
	t := tracer{
		Cascade: c, paths: make([]*value.Key, 0, leaves), records: make([]*value.Value, 0, leaves),
		names: map[*discover.Source]sourceNames{},
	}
	for _, s := range c.found.Sources {
		t.names[s] = sourceNames{value.Of(s.Layer.String()), value.Of(s.Path)}
	}
	t.traceChildren(&c.root)
	if !t.mayRepeat {
		return value.Record(value.DistinctKeys(t.paths), t.records...)
	}
	records := value.NewMapBuilder(leaves)
	for i, path := range t.paths {
		records.Put(path, t.records[i])
	}
	return records.Map(diag.Pos{})
}

func countLeaves(v *value.Value) (count int) {
	if v.Depth() == 1 {
		return len(v.Items())
	}
	for _, item := range v.Items() {
		if (&node{value: item}).isLeaf() {
			count++
		} else {
			count += countLeaves(item)
		}
	}
	return count
}

func (t *tracer) traceChildren(n *node) {
	above := len(t.path)
	for name, child := range n.children() {
		if t.fault != nil {
			return
		}
		t.path = discover.Paths.AppendSegment(t.path[:above], name.Text())
		if child.isLeaf() {
			t.trace(child)
		} else {
			t.mayRepeat = t.mayRepeat || bytes.HasSuffix(t.path, []byte(`\`))
			t.path = append(t.path, discover.Paths.Delimiter...)
			t.traceChildren(child)
		}
	}
}

func (t *tracer) trace(leaf *node) {
	names := t.names[leaf.source]
	record := value.Record(provenanceKeys, names.layer, names.file, t.line(int(leaf.pos.Line)))
	t.paths, t.records = append(t.paths, value.TextKey(string(t.path), diag.Pos{})), append(t.records, record)
	t.spend(&t.recorded, 0, len(t.path)+record.Size(), leaf.pos)
}

func (t *tracer) line(number int) *value.Value {
	for len(t.lines) <= number {
		t.lines = append(t.lines, nil)
	}
	if t.lines[number] == nil {
		t.lines[number] = value.IntOf(number)
	}
	return t.lines[number]
}
