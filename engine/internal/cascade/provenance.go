package cascade

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/discover"
	"ferroclass/engine/internal/value"
)

// tracer lists who wrote each leaf of the result.
type tracer struct {
	*Cascade
	records value.MapBuilder
	path    []byte
	names   map[*discover.Source][2]*value.Value // of its layer and its file
}

func (c *Cascade) provenance() *value.Value {
	leaves := c.root.countLeaves()
	if c.spend(&c.recorded, leaves*provenanceValues, 0, c.lastPos()); c.fault != nil {
		return nil
	}
	t := tracer{Cascade: c, records: value.NewMapBuilder(leaves), names: map[*discover.Source][2]*value.Value{}}
	for _, s := range c.found.Sources {
		t.names[s] = [2]*value.Value{value.Of(s.Layer.String()), value.Of(s.Path)}
	}
	t.traceChildren(&c.root)
	return t.records.Map(diag.Pos{})
}

func (n *node) countLeaves() (count int) {
	for _, child := range n.children() {
		if child.isLeaf() {
			count++
		} else {
			count += child.countLeaves()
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
			t.path = append(t.path, discover.Paths.Delimiter...)
			t.traceChildren(child)
		}
	}
}

func (t *tracer) trace(leaf *node) {
	names := t.names[leaf.source]
	record := value.Record(provenanceKeys, names[0], names[1], value.IntOf(int(leaf.pos.Line)))
	t.records.Set(string(t.path), record)
	t.spend(&t.recorded, 0, len(t.path)+record.Size(), leaf.pos)
}
