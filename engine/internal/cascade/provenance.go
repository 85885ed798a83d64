package cascade

import (
	"bytes"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/discover"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/value"
)

// tracer lists who wrote each leaf of the result.
type tracer struct {
	*Cascade
	leaves []leaf
	path   []byte
	// mayRepeat is set by a backslash, since the keys a\ and b give the same path as the key a:b.
	mayRepeat bool
}

type leaf struct {
	path   string
	source *discover.Source
	line   int32
}

func (c *Cascade) provenance(parameters *value.Value) *value.Value {
	count := countLeaves(parameters)
	c.spend(&c.recorded, count*provenanceValues, 0, c.lastPos())
	if c.fault != nil {
		return nil
	}
	t := tracer{Cascade: c, leaves: make([]leaf, 0, count)}
	t.traceChildren(&c.root)
	paths, records := t.records()
	if !t.mayRepeat {
		return value.Record(value.DistinctKeys(paths), records...)
	}
	distinct := value.NewMapBuilder(count)
	for i, path := range paths {
		distinct.Put(path, records[i])
	}
	return distinct.Map(diag.Pos{})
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

func (t *tracer) trace(n *node) {
	const otherText = 30 // about what a record's keys, layer and line take
	t.leaves = append(t.leaves, leaf{string(t.path), n.source, n.pos.Line})
	t.spend(&t.recorded, 0, len(t.path)+len(n.source.Path)+otherText, n.pos)
}

func (t *tracer) records() (paths []*value.Key, records []*value.Value) {
	type names struct{ layer, file *value.Value }
	sources := map[*discover.Source]names{}
	for _, s := range t.found.Sources {
		sources[s] = names{value.Of(s.Layer.String()), value.Of(s.Path)}
	}
	paths, records = make([]*value.Key, len(t.leaves)), make([]*value.Value, len(t.leaves))
	parallel.InBatches(len(t.leaves), func(i int) {
		l := t.leaves[i]
		source := sources[l.source]
		paths[i] = value.TextKey(l.path, diag.Pos{})
		records[i] = value.Record(provenanceKeys, source.layer, source.file, value.IntOf(int(l.line)))
	})
	return paths, records
}
