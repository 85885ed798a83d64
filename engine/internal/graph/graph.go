// Package graph holds which classes the nodes and classes list, and draws that.
package graph

import (
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/inherit"
	"ferroclass/engine/internal/value"
)

// Graph is a class hierarchy.
type Graph struct {
	nodes, classes []*vertex // the classes of one node are in merge order
	byName         map[string]*vertex
	links          map[[2]*vertex]bool
	isOfOneNode    bool
}

// vertex is a node or class.
type vertex struct {
	name   string
	number int // counted from 1 among the nodes, or the classes
	lists  []*vertex
}

// OfNode returns the hierarchy of one node, given its survey.
func OfNode(chain *inherit.Chain) *Graph {
	g := OfAll([]*inherit.Chain{chain}, nil)
	g.isOfOneNode = true
	return g
}

// OfAll returns the hierarchy of some surveys, and of the classes that none of them has.
func OfAll(chains []*inherit.Chain, files []inherit.ClassFile) *Graph {
	g := &Graph{byName: map[string]*vertex{}, links: map[[2]*vertex]bool{}}
	for _, chain := range chains {
		g.addNode(chain)
	}
	unused := slices.DeleteFunc(slices.Clone(files), func(file inherit.ClassFile) bool { return g.byName[file.Name] != nil })
	for _, file := range unused {
		for _, name := range file.Lists {
			g.link(g.class(file.Name), g.class(name))
		}
		g.class(file.Name)
	}
	return g
}

func (g *Graph) addNode(chain *inherit.Chain) {
	node := &vertex{name: chain.Node.Name, number: len(g.nodes) + 1}
	g.nodes = append(g.nodes, node)
	for _, step := range chain.Steps {
		g.class(step.Name)
	}
	for _, link := range chain.Links {
		from := node
		if link.From != nil {
			from = g.class(link.From.Name)
		}
		g.link(from, g.class(link.To))
	}
}

func (g *Graph) class(name string) *vertex {
	if g.byName[name] == nil {
		g.byName[name] = &vertex{name: name, number: len(g.classes) + 1}
		g.classes = append(g.classes, g.byName[name])
	}
	return g.byName[name]
}

func (g *Graph) link(from, to *vertex) {
	if pair := [2]*vertex{from, to}; !g.links[pair] {
		g.links[pair], from.lists = true, append(from.lists, to)
	}
}

// Data maps each node, and each class, to the classes that it lists.
func (g *Graph) Data() *value.Value {
	return value.Record(value.TextKeys("nodes", "classes"), listings(g.nodes), listings(g.classes))
}

func listings(vertices []*vertex) *value.Value {
	all := value.NewMapBuilder(len(vertices))
	for _, v := range vertices {
		all.Set(v.name, value.ListOf(v.listedNames()))
	}
	return all.Map(diag.Pos{})
}

func (v *vertex) listedNames() []string {
	names := make([]string, len(v.lists))
	for i, listed := range v.lists {
		names[i] = listed.name
	}
	return names
}
