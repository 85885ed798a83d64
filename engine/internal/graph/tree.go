package graph

import (
	"fmt"
	"strconv"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/display"
)

// tree is a graph's text in the making.
type tree struct {
	strings.Builder
	display.Style
	gutter int // the width of the numbers in merge order; zero without them
	shown  map[*vertex]bool
}

// Tree draws each class under what lists it. What a class lists in turn is shown once.
func (g *Graph) Tree(style display.Style) string {
	t := &tree{Style: style, shown: map[*vertex]bool{}}
	if g.isOfOneNode {
		last := len(g.classes) + 1
		t.gutter = len(strconv.Itoa(last))
		t.line(last, "", t.Paint(display.Bold, g.nodes[0].name)+t.Paint(display.Faint, "  (numbered in merge order)"))
		t.branches(g.nodes[0].lists, "")
		return t.String()
	}
	for _, alike := range groupAlike(g.nodes) {
		t.line(0, "", t.Paint(display.Bold, diag.SumUp(alike.names)))
		t.branches(alike.lists, "")
	}
	if unused := g.unusedRoots(t.shown); len(unused) > 0 {
		t.line(0, "", t.Paint(display.Bold, "(no node)"))
		t.branches(unused, "")
	}
	return t.String()
}

func (t *tree) line(number int, stem, painted string) {
	if t.gutter > 0 {
		label := ""
		if number > 0 {
			label = strconv.Itoa(number)
		}
		t.WriteString(t.Paint(display.Cyan, display.Pad(label, t.gutter)+label) + " ")
	}
	t.WriteString(t.Paint(display.Faint, stem) + painted + "\n")
}

func (t *tree) branches(classes []*vertex, stem string) {
	for i, class := range classes {
		fork, below := "├ ", "│ "
		if i == len(classes)-1 {
			fork, below = "└ ", "  "
		}
		switch {
		case t.shown[class] && t.gutter > 0:
			t.line(0, stem+fork, t.Paint(display.Faint, fmt.Sprintf("%s (see %d)", class.name, class.number)))
		case t.shown[class] && len(class.lists) > 0:
			t.line(0, stem+fork, t.Paint(display.Plain, class.name)+t.Paint(display.Faint, " (see above)"))
		default:
			t.shown[class] = true
			t.line(class.number, stem+fork, t.Paint(display.Plain, class.name))
			t.branches(class.lists, stem+below)
		}
	}
}

// group is nodes that list the same classes.
type group struct {
	names []string
	lists []*vertex
}

func groupAlike(nodes []*vertex) []*group {
	var groups []*group
	byClasses := map[string]*group{}
	for _, node := range nodes {
		key := strings.Join(node.listedNames(), " ")
		if byClasses[key] == nil {
			byClasses[key] = &group{lists: node.lists}
			groups = append(groups, byClasses[key])
		}
		byClasses[key].names = append(byClasses[key].names, node.name)
	}
	return groups
}

// unusedRoots returns enough of the classes that no node has to reach them all: first those that nothing lists.
func (g *Graph) unusedRoots(used map[*vertex]bool) (roots []*vertex) {
	isListed, reached := map[*vertex]bool{}, map[*vertex]bool{}
	for pair := range g.links {
		isListed[pair[1]] = true
	}
	var reach func(*vertex)
	reach = func(v *vertex) {
		if !reached[v] {
			reached[v] = true
			for _, listed := range v.lists {
				reach(listed)
			}
		}
	}
	for _, inCycle := range []bool{false, true} {
		for _, class := range g.classes {
			if !used[class] && !reached[class] && isListed[class] == inCycle {
				roots = append(roots, class)
				reach(class)
			}
		}
	}
	return roots
}
