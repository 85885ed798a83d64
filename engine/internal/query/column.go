package query

import (
	"slices"
	"strings"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/value"
)

// column is one export across a scope. Nodes are known by their place in the scope.
type column struct {
	scope *scope
	key   columnKey

	values  []*value.Value // nil where the node lacks it
	present []int32
	failed  []bool // the nodes that are left out
	fault   *diag.Fault
	inCycle bool

	grouping sync.Once
	groups   map[string][]int32 // the nodes, by the Identity of their value
	identity []string
}

type columnKey struct {
	path    string
	lenient bool
}

func (a *asker) column(s *scope, path expr.Path, lenient bool) *column {
	ix, key := a.index, columnKey{strings.Join(path.Texts(), "\x00"), lenient}
	if known, ok := s.columns.Load(key); ok {
		return known.(*column)
	}
	if !a.nested {
		ix.building.Lock()
		defer ix.building.Unlock()
		return (&asker{index: ix, nested: true}).column(s, path, lenient)
	}
	if at := slices.IndexFunc(ix.pending, func(c *column) bool { return c.scope == s && c.key == key }); at >= 0 {
		for _, c := range ix.pending[at:] {
			c.inCycle = true
		}
		return &column{fault: diag.New(diag.Cycle, diag.Pos{}, "query cycle: the exports that it reads need its answer")}
	}
	if len(ix.pending) >= limit.Nesting {
		return &column{fault: diag.New(diag.OverLimit, diag.Pos{},
			"queries lead to queries for more than the limit of %d levels", limit.Nesting)}
	}
	c := &column{scope: s, key: key}
	ix.pending = append(ix.pending, c)
	defer func() { ix.pending = ix.pending[:len(ix.pending)-1] }()
	ix.fill(c, path)
	s.columns.Store(key, c)
	return c
}

// postponer stands in for an asker while a column is filled in parallel. An
// export that turns out to hold a query is resolved afterwards, on its own.
type postponer struct{ asked bool }

var postponed = diag.New(diag.Internal, diag.Pos{}, "postponed")

func (p *postponer) Answer(*expr.Query, []*value.Value) (*value.Value, *diag.Fault) {
	p.asked = true
	return nil, postponed
}

func (ix *Index) fill(c *column, path expr.Path) {
	nodes := c.scope.nodes
	c.values, c.failed = make([]*value.Value, len(nodes)), make([]bool, len(nodes))
	faults, postponers := make([]*diag.Fault, len(nodes)), make([]postponer, len(nodes))
	end := parallel.Until(len(nodes), limit.CostlyNodes, func(job parallel.Job) bool {
		i := job.Index
		c.values[i], faults[i] = nodes[i].Export(path, c.key.lenient, &postponers[i], job)
		return diag.AnyCostly(faults[i])
	})
	costly := 0
	for i, node := range nodes {
		if i == end {
			c.fault = faults[i]
			return
		}
		if postponers[i].asked {
			c.values[i], faults[i] = node.Export(path, c.key.lenient, &asker{ix, node, true}, parallel.Job{})
		}
		if diag.AnyCostly(faults[i]) {
			costly++
		}
		switch {
		case faults[i] == nil && c.values[i] != nil:
			c.present = append(c.present, int32(i))
		case faults[i] == nil:
		case ix.SkipFailedNodes && costly <= limit.CostlyNodes && !c.inCycle: // within a cycle, who is left out would depend on who asked first
			c.values[i], c.failed[i] = nil, true
		default:
			c.fault = faults[i]
			return
		}
	}
}

func (c *column) group() {
	c.groups, c.identity = map[string][]int32{}, make([]string, len(c.values))
	known := value.Identities{}
	for _, place := range c.present {
		if identity, ok := known.Of(c.values[place]); ok {
			c.identity[place] = identity
			c.groups[identity] = append(c.groups[identity], place)
		}
	}
}
