package engine

import (
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// groups gathers nodes under names, which keep the order in which they first came.
type groups struct {
	nodes  []*value.Value // the name of each node, by place
	byName map[string]*group
	all    []*group
}

type group struct {
	name   string
	places []int32
}

func newGroups(members []member) *groups {
	g := &groups{nodes: make([]*value.Value, len(members)), byName: map[string]*group{}}
	for place, m := range members {
		g.nodes[place] = value.Of(m.Node.Name)
	}
	return g
}

func (g *groups) add(name string, place int) {
	found := g.byName[name]
	if found == nil {
		found = &group{name: name}
		g.byName[name], g.all = found, append(g.all, found)
	}
	found.places = append(found.places, int32(place))
}

func (g *groups) addAll(names *value.Value, postfix string, place int) {
	for _, name := range names.Items() {
		g.add(name.Text()+postfix, place)
	}
}

// lists returns the map from each name to its nodes, in node order.
func (g *groups) lists() *value.Value {
	lists := value.NewMapBuilder(len(g.all))
	for _, each := range g.all {
		slices.Sort(each.places)
		places := slices.Compact(each.places)
		nodes := make([]*value.Value, len(places))
		for i, place := range places {
			nodes[i] = g.nodes[place]
		}
		lists.Set(each.name, value.NewList(nodes, diag.Pos{}))
	}
	return lists.Map(diag.Pos{})
}
