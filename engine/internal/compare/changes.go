package compare

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/value"
)

// Sections are the keys of a node that are compared, in the order that they are shown.
var Sections = []string{"environment", "classes", "applications", "parameters", "exports"}

// Comparison gathers what differs between the two sides of a fleet.
type Comparison struct {
	Syntax      *expr.Syntax
	ShowSecrets bool
	// MarkSecrets, if set, marks the secrets in a value that no render has tracked.
	MarkSecrets func(*value.Value) *value.Value

	Common         []string // the nodes that both sides have
	Added, Removed []string

	compared atomic.Int64
	mutex    sync.Mutex
	changes  map[string]*change // by path and values
}

// change is one difference, with all the nodes that share it.
type change struct {
	path          []string
	actual, shown pair
	nodes         []int // places in Common
	source        int   // the node that the values are from
}

// Compare takes both sides of the node at a place in Common, each a map of the Sections. Calls may overlap.
func (c *Comparison) Compare(node int, before, after *value.Value) {
	c.compared.Add(1)
	var identity []byte
	eachDifference(make([]string, 0, 16), pair{before, after}, func(path []string, p pair) {
		shown := c.show(path, p)
		identity = identity[:0]
		for _, segment := range path {
			identity = appendScalar(identity, value.Deferred, segment) // no finished value has that kind, so a path never reads as one
		}
		identity = appendIdentity(appendIdentity(identity, p.before), p.after)
		if shown != p { // a value can be secret on one node only
			identity = appendIdentity(appendIdentity(identity, shown.before), shown.after)
		}
		c.add(identity, change{path: path, actual: p, shown: shown, source: node})
	})
}

func (c *Comparison) show(path []string, p pair) pair {
	if c.ShowSecrets {
		return p
	}
	if c.MarkSecrets != nil && p.before != nil {
		p.before = c.MarkSecrets(p.before)
	}
	if c.MarkSecrets != nil && p.after != nil {
		p.after = c.MarkSecrets(p.after)
	}
	return p.redacted(redact.Scope{}.At(path[1:]...))
}

func (c *Comparison) add(identity []byte, found change) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	known := c.changes[string(identity)]
	if known == nil {
		if c.changes == nil {
			c.changes = map[string]*change{}
		}
		known = &change{path: slices.Clone(found.path), source: len(c.Common)}
		c.changes[string(identity)] = known
	}
	// Equal maps can differ in key order, so the first node decides, whichever came first here.
	known.nodes = append(known.nodes, found.source)
	if found.source < known.source {
		known.actual, known.shown, known.source = found.actual, found.shown, found.source
	}
}

// Report is a finished comparison. It never changes.
type Report struct {
	syntax                 *expr.Syntax
	common, added, removed []string
	changes                []*change // by path, then by first node
	compared               int       // the common nodes that did not fail
}

// Report ends the comparison.
func (c *Comparison) Report() *Report {
	changes := slices.SortedFunc(maps.Values(c.changes), func(a, b *change) int {
		return cmp.Or(comparePaths(a.path, b.path), a.source-b.source)
	})
	for _, each := range changes {
		slices.Sort(each.nodes)
	}
	return &Report{c.Syntax, c.Common, c.Added, c.Removed, changes, int(c.compared.Load())}
}

func comparePaths(a, b []string) int {
	return cmp.Or(slices.Index(Sections, a[0])-slices.Index(Sections, b[0]), slices.Compare(a, b))
}

// IsEmpty reports whether nothing differs.
func (r *Report) IsEmpty() bool { return len(r.added)+len(r.removed)+len(r.changes) == 0 }

// Data returns the members added, removed and changes.
func (r *Report) Data() value.MapBuilder {
	changes := make([]*value.Value, len(r.changes))
	for i, each := range r.changes {
		var data value.MapBuilder
		data.Set("path", value.Of(r.syntax.JoinPath(each.path)))
		if each.shown.before != nil {
			data.Set("before", each.shown.before)
		}
		if each.shown.after != nil {
			data.Set("after", each.shown.after)
		}
		data.Set("nodes", value.ListOf(r.names(each.nodes)))
		changes[i] = data.Map(diag.Pos{})
	}
	var data value.MapBuilder
	data.Set("added", value.ListOf(r.added))
	data.Set("removed", value.ListOf(r.removed))
	data.Set("changes", value.NewList(changes, diag.Pos{}))
	return data
}

func (r *Report) names(nodes []int) []string {
	names := make([]string, len(nodes))
	for i, node := range nodes {
		names[i] = r.common[node]
	}
	return names
}
