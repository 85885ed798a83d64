package compare

import (
	"fmt"
	"slices"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/display"
)

// How much the abridged text shows.
const (
	mostRows     = 8 // of one value
	mostWraps    = 3 // of one row
	mostVariants = 3 // of one path, where nodes change in different ways
	mostPaths    = 8 // that change in one way
)

var inks = map[mark]display.Ink{added: display.Green, removed: display.Red, changed: display.Yellow, context: display.Faint}

// page is the text as it is being written.
type page struct {
	*Report
	display.Style
	strings.Builder
	isFull, hasCut bool
}

// Text shows the report to a person. Unless full, it cuts what is long, and says so.
func (r *Report) Text(style display.Style, full bool) string {
	p := &page{Report: r, Style: style, isFull: full}
	p.line(p.Paint(display.Bold, r.summary()))
	if len(r.added)+len(r.removed) > 0 {
		p.line("")
	}
	p.nodeList(added, r.added)
	p.nodeList(removed, r.removed)
	for _, s := range p.sections(p.edits()) {
		p.section(s)
	}
	if p.hasCut {
		p.line("\n" + p.Paint(display.Faint, "Some of this is cut short. -v shows it all, and names every node."))
	}
	return p.String()
}

func (p *page) line(text string) { p.WriteString(text + "\n") }

func (r *Report) summary() string {
	touched := map[int]bool{}
	for _, each := range r.changes {
		for _, node := range each.nodes {
			touched[node] = true
		}
	}
	if r.IsEmpty() && r.compared == 0 {
		return "No node to compare"
	}
	if r.IsEmpty() {
		return "No difference in " + display.Count(r.compared, "node")
	}
	var parts []string
	if len(touched) > 0 {
		parts = append(parts, fmt.Sprintf("%d of %s changed", len(touched), display.Count(r.compared, "node")))
	}
	if len(r.added) > 0 {
		parts = append(parts, display.Count(len(r.added), "node")+" added")
	}
	if len(r.removed) > 0 {
		parts = append(parts, display.Count(len(r.removed), "node")+" removed")
	}
	return strings.Join(parts, ", ")
}

func (p *page) nodeList(m mark, names []string) {
	for i, name := range names {
		if i == mostRows && len(names) > mostRows+1 && !p.isFull {
			p.line(p.Paint(inks[m], fmt.Sprintf("%c %s and %d more nodes", m, gap, len(names)-i)))
			p.hasCut = true
			return
		}
		p.line(p.Paint(inks[m], fmt.Sprintf("%c node %s", m, name)))
	}
}

func (p *page) section(s section) {
	p.line("")
	for i, heading := range s.headings {
		hasSameNodes := func(other int) bool {
			return other >= 0 && other < len(s.headings) && slices.Equal(s.headings[other].nodes, heading.nodes)
		}
		p.heading(heading, !hasSameNodes(i-1), !hasSameNodes(i+1))
	}
	if s.morePaths > 0 {
		p.line(p.Paint(display.Faint, "  "+gap+" and "+display.Count(s.morePaths, "more path")))
	}
	for _, r := range s.rows {
		p.row(r)
	}
	if len(s.echoes) > 0 {
		p.hasCut = true
		p.line(p.Paint(display.Faint, fmt.Sprintf("  The same is replaced inside %s, on %s, as in",
			display.Count(len(s.echoes), "other value"), display.Count(len(nodesOf(s.echoes)), "node"))))
		p.line(p.Paint(display.Faint, "  "+p.syntax.JoinPath(s.echoes[0].path)))
	}
}

// heading names the nodes once for a run of paths that share them: beside a lone path if they fit, or else below.
func (p *page) heading(e *edit, startsRun, endsRun bool) {
	path, remark := p.syntax.JoinPath(e.path), ""
	if e.remark != "" {
		remark = " (" + e.remark + ")"
	}
	title := p.Paint(inks[e.mark], string(e.mark)) + " " + p.Paint(display.Bold, path) + p.Paint(display.Faint, remark)
	var nodes []string
	if endsRun {
		nodes = p.nodeLines(e.nodes)
	}
	if startsRun && len(nodes) == 1 && display.Length("~ "+path+remark+"  "+nodes[0]) <= p.Columns() {
		title, nodes = title+"  "+p.Paint(display.Cyan, nodes[0]), nil
	}
	p.line(title)
	for _, line := range nodes {
		p.line("  " + p.Paint(display.Cyan, line))
	}
}

const rowIndent = "    "

func (p *page) rowWidth() int { return p.Columns() - len(rowIndent+"+ ") }

// row wraps a row on a terminal. In a pipe it stays one line, for grep.
func (p *page) row(r row) {
	start, text := string(r.mark)+" ", []rune(r.text)
	for width := p.rowWidth(); p.Width > 0 && len(text) > width; start, text = "  ", text[width:] {
		p.line(rowIndent + p.Paint(inks[r.mark], start+string(text[:width])))
	}
	p.line(rowIndent + p.Paint(inks[r.mark], start+string(text)))
}

func (p *page) nodeLines(nodes []int) []string {
	switch {
	case p.isFull:
		return display.Wrap(slices.Concat([]string{"on"}, p.names(nodes)), p.Columns()-2)
	case len(nodes) == len(p.common) && len(nodes) > 1:
		return []string{fmt.Sprintf("on all %d nodes", len(nodes))}
	}
	return []string{"on " + diag.SumUp(p.names(nodes))}
}
