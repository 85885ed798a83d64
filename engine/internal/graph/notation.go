package graph

import (
	"fmt"
	"strings"
	"unicode"

	"ferroclass/engine/internal/diag"
)

// notation is a language for graphs. Vertices go by number, so a name is only ever a label.
type notation struct {
	start, node, class, link, end string
	escape                        func(string) string
}

// DOT writes the graph for Graphviz.
func (g *Graph) DOT() string {
	return g.write(notation{
		start: "digraph inventory {\n  rankdir=LR;\n", end: "}\n",
		node: "  n%d [label=\"%s\", shape=box];\n", class: "  c%d [label=\"%s\"];\n", link: "  %s%d -> c%d;\n",
		escape: strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace,
	})
}

// Mermaid writes the graph as a flowchart.
func (g *Graph) Mermaid() string {
	return g.write(notation{
		start: "flowchart LR\n",
		node:  "  n%d[\"%s\"]\n", class: "  c%d([\"%s\"])\n", link: "  %s%d --> c%d\n",
		escape: mermaidLabel,
	})
}

// mermaidLabel writes as an entity code whatever could be read as HTML or Markdown.
func mermaidLabel(name string) string {
	var label strings.Builder
	for i, char := range name {
		if unicode.IsLetter(char) || unicode.IsDigit(char) || i > 0 && strings.ContainsRune(".-_", char) && name[i-1] != '.' {
			label.WriteRune(char)
		} else {
			fmt.Fprintf(&label, "#%d;", char)
		}
	}
	return label.String()
}

func (g *Graph) write(n notation) string {
	var out strings.Builder
	out.WriteString(n.start)
	add := func(vertices []*vertex, format, prefix string) {
		for _, v := range vertices {
			fmt.Fprintf(&out, format, v.number, n.escape(diag.Printable(v.name)))
			for _, listed := range v.lists {
				fmt.Fprintf(&out, n.link, prefix, v.number, listed.number)
			}
		}
	}
	add(g.nodes, n.node, "n")
	add(g.classes, n.class, "c")
	return out.String() + n.end
}
