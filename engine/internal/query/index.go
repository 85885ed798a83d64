// Package query answers $[queries]. Each export that a query names is resolved
// once in every node in scope and indexed, so a query costs what its answer does.
package query

import (
	"slices"
	"strings"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/value"
)

// Node is what a query needs to know of one node.
type Node struct {
	Name        string
	Environment *value.Value // nil if the node's file cannot be read, which puts it in every scope
	Fault       *diag.Fault  // why its classes cannot be merged

	// Export resolves one export, as resolve.Evaluator.Export does. Faults name the node.
	Export func(path expr.Path, lenient bool, queries resolve.Answerer, job parallel.Job) (*value.Value, *diag.Fault)
}

// Options are the settings that queries use.
type Options struct {
	SkipFailedNodes bool // leave a failing node out, instead of failing the query
	AlwaysLenient   bool // +IgnoreErrors on every query
}

// Index answers the queries of one inventory. It is safe for concurrent use.
type Index struct {
	Options
	nodes      []indexedNode
	everywhere *scope

	building sync.Mutex // held while columns are made, since one may need others
	pending  []*column  // the columns being made, outermost first
}

type indexedNode struct {
	Node
	key   *value.Key
	name  *value.Value
	scope *scope // of its environment
}

// scope is the nodes that a query reads.
type scope struct {
	nodes []*indexedNode // in node order
	fault *diag.Fault

	columns sync.Map // columnKey to *column
	answers sync.Map // the query and its operands, to *value.Value
}

// NewIndex returns the index of nodes, which are in node order.
func NewIndex(nodes []Node, options Options) *Index {
	ix := &Index{Options: options, nodes: make([]indexedNode, len(nodes)), everywhere: &scope{}}
	environments := map[string]*scope{}
	var unreadable *diag.Fault
	known := value.Identities{}
	for i, node := range nodes {
		indexed := &ix.nodes[i]
		*indexed = indexedNode{node, value.TextKey(node.Name, diag.Pos{}), value.Of(node.Name), ix.everywhere}
		ix.add(ix.everywhere, indexed)
		if node.Environment == nil {
			if unreadable == nil && !ix.SkipFailedNodes {
				unreadable = node.Fault
			}
			continue
		}
		identity, _ := known.Of(node.Environment)
		if environments[identity] == nil {
			environments[identity] = &scope{}
		}
		indexed.scope = environments[identity]
		ix.add(indexed.scope, indexed)
	}
	if unreadable != nil {
		for _, s := range environments {
			s.fault = unreadable
		}
	}
	return ix
}

// Failed returns an index of so many nodes whose every query fails.
func Failed(count int, fault *diag.Fault) *Index {
	ix := &Index{nodes: make([]indexedNode, count), everywhere: &scope{fault: fault}}
	for i := range ix.nodes {
		ix.nodes[i].scope = ix.everywhere
	}
	return ix
}

func (ix *Index) add(s *scope, node *indexedNode) {
	if node.Fault == nil {
		s.nodes = append(s.nodes, node)
	} else if s.fault == nil && !ix.SkipFailedNodes {
		s.fault = node.Fault
	}
}

// For returns the answerer of the node at a place in node order.
func (ix *Index) For(place int) resolve.Answerer { return &asker{index: ix, node: &ix.nodes[place]} }

type asker struct {
	index  *Index
	node   *indexedNode
	nested bool // it asks on behalf of a column, so the lock is held
}

// Answer implements resolve.Answerer.
func (a *asker) Answer(query *expr.Query, operands []*value.Value) (*value.Value, *diag.Fault) {
	s := a.node.scope
	if query.AllEnvs {
		s = a.index.everywhere
	}
	if s.fault != nil {
		return nil, s.fault
	}
	identities, known := make([]string, len(operands)), value.Identities{}
	for i, operand := range operands {
		identities[i], _ = known.Of(operand) // empty for NaN, which matches no export
	}
	question := query.Source + strings.Join(identities, "\x00")
	if known, ok := s.answers.Load(question); ok {
		return known.(*value.Value), nil
	}
	answer, fault := a.answer(s, query, identities)
	if fault == nil {
		s.answers.Store(question, answer)
	}
	return answer, fault
}

func (a *asker) answer(s *scope, query *expr.Query, identities []string) (*value.Value, *diag.Fault) {
	lenient := query.IgnoreErrors || a.index.AlwaysLenient
	var selected *column
	if query.Select != nil {
		if selected = a.column(s, query.Select, lenient); selected.fault != nil {
			return nil, selected.fault
		}
	}
	tests := make(conditions, len(query.Tests))
	for i, test := range query.Tests {
		tested := a.column(s, test.Export, lenient)
		if tested.fault != nil {
			return nil, tested.fault
		}
		tests[i] = newCondition(test, tested, identities[i])
	}
	if selected == nil {
		return names(s, tests.matching()), nil
	}
	if len(tests) == 0 {
		return selection(s, selected, selected.present), nil
	}
	return selection(s, selected, tests.matching()), nil
}

func names(s *scope, places []int32) *value.Value {
	items := make([]*value.Value, len(places))
	for i, place := range places {
		items[i] = s.nodes[place].name
	}
	slices.SortFunc(items, func(a, b *value.Value) int { return strings.Compare(a.Text(), b.Text()) })
	return value.NewList(items, diag.Pos{})
}

func selection(s *scope, selected *column, places []int32) *value.Value {
	answer := value.NewMapBuilder(len(places))
	for _, place := range places {
		if export := selected.values[place]; export != nil {
			answer.Put(s.nodes[place].key, export)
		}
	}
	return answer.Map(diag.Pos{})
}
