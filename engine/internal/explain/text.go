package explain

import (
	"fmt"
	"strconv"
	"strings"

	"ferroclass/engine/internal/display"
)

// page is a record's text in the making.
type page struct {
	strings.Builder
	display.Style
	record *Record
	margin int // of the lines under a layer
	shown  map[*Record]bool
}

// Text shows the value, and then each layer with what it did.
func (r *Record) Text(style display.Style) string {
	p := &page{Style: style, record: r, margin: len(strconv.Itoa(len(r.Layers))) + 4, shown: map[*Record]bool{r: true}}
	p.answer()
	if len(r.Layers) > 0 {
		p.WriteByte('\n')
	}
	rows := newRows(r.Layers, p.Columns())
	for i := range r.Layers {
		p.row(rows, i)
		p.origin(&r.Layers[i])
		p.uses(r.Layers[i].Uses)
	}
	return p.String()
}

func (p *page) line(margin int, painted string) {
	p.WriteString(strings.Repeat(" ", margin) + painted + "\n")
}

func (p *page) answer() {
	const mostLines = 20
	r := p.record
	subject := p.Paint(display.Bold, r.Path)
	if r.Node != "" {
		gap := " "
		if display.Length(r.Path+" on node "+r.Node+" is") > p.Columns() {
			gap = "\n"
		}
		subject += gap + "on node " + p.Paint(display.Plain, r.Node)
	}
	switch {
	case r.Fails:
		p.line(0, subject+" "+p.Paint(display.Red, "fails"))
	case r.Value == nil:
		p.line(0, subject+" is not set")
	default:
		p.line(0, subject+" is")
		width := p.Columns() - 2
		if !r.Value.Kind().IsContainer() {
			width *= 4 // the terminal wraps it
		}
		lines, isCut := display.Block(r.Value, width, mostLines)
		for _, line := range lines {
			p.line(2, p.Paint(display.Green, line))
		}
		if isCut {
			p.line(2, p.Paint(display.Faint, "(cut short; --output yaml shows all of it)"))
		}
	}
}

// rows is the first line of each layer, in columns if they all have room.
type rows struct {
	places, verbs         []string
	placeWidth, verbWidth int
	areStacked            bool // the verb starts a line of its own
}

func newRows(layers []Layer, columns int) *rows {
	const leastRoom = 28
	r, room := &rows{}, 0
	for i := range layers {
		place := fmt.Sprintf("%*d. %s", len(strconv.Itoa(len(layers))), i+1, layers[i].place())
		r.places, r.verbs = append(r.places, place), append(r.verbs, layers[i].verb())
		r.placeWidth, r.verbWidth = max(r.placeWidth, display.Length(place)), max(r.verbWidth, len(r.verbs[i]))
		room = max(room, display.Length(display.Brief(layers[i].Written, leastRoom)+layers[i].target()))
	}
	r.areStacked = r.placeWidth+r.verbWidth+4+room > columns
	return r
}

func (l *Layer) place() string {
	if l.Pos.File == nil {
		return "(no file)"
	}
	return l.Pos.String()
}

var verbs = map[Effect]string{
	Set: "sets", Merged: "merges", Appended: "appends", Replaced: "replaces", Deleted: "deletes", Ignored: "is ignored",
}

func (l *Layer) verb() string {
	if l.Fails {
		return "fails"
	}
	return verbs[l.Effect]
}

// target names the key of a write above the path.
func (l *Layer) target() string {
	if l.Above == "" {
		return ""
	}
	return l.Above + ": "
}

func (l *Layer) aside() string {
	var parts []string
	if l.Remark != "" {
		parts = append(parts, l.Remark)
	}
	if l.DiscardedBy > 0 {
		parts = append(parts, fmt.Sprintf("discarded by %d", l.DiscardedBy))
	}
	if parts == nil {
		return ""
	}
	return "(" + strings.Join(parts, "; ") + ")"
}

func (p *page) row(rows *rows, i int) {
	const leastWidth = 20
	layer, place, verb := &p.record.Layers[i], rows.places[i], rows.verbs[i]
	placeInk, ink := display.Cyan, display.Bold
	switch {
	case layer.Fails:
		ink = display.Red
	case layer.DiscardedBy > 0 || layer.Effect == Ignored:
		placeInk, ink = display.Plain, display.Plain
	}
	p.WriteString(p.Paint(placeInk, place))
	gap, used := display.Pad(place, rows.placeWidth+2), rows.placeWidth+2
	if rows.areStacked {
		gap, used = "\n"+display.Pad("", p.margin), p.margin
	}
	room := p.Columns() - used - rows.verbWidth - 2
	written := layer.target() + display.Brief(layer.Written, max(room-display.Length(layer.target()), leastWidth))
	p.WriteString(gap + p.Paint(ink, verb) + display.Pad(verb, rows.verbWidth+2) + p.Paint(ink, written))
	if aside := layer.aside(); aside != "" {
		if gap = "  "; display.Length(written+gap+aside) > room {
			gap = "\n" + display.Pad("", p.margin)
		}
		p.WriteString(gap + p.Paint(display.Yellow, aside))
	}
	p.WriteByte('\n')
}

// origin says how a layer's file came in.
func (p *page) origin(layer *Layer) {
	if layer.Name != "" {
		p.line(p.margin, p.Paint(display.Faint, "in layer "+layer.Name))
	}
	if len(layer.Via) == 0 {
		return
	}
	const hanging = 2
	for i, line := range trail(p.record.Node, layer.Via, p.Columns()-p.margin) {
		p.line(p.margin+min(i, 1)*hanging, p.Paint(display.Faint, line))
	}
}

// trail leads from a node to a class. If that takes more than a line, it leaves
// out the two ends, which the reader knows, and then the middle of the rest.
func trail(node string, via []string, width int) []string {
	const start = "included through "
	if whole := start + node + " > " + strings.Join(via, " > "); display.Length(whole) <= width {
		return []string{whole}
	}
	between := via[:len(via)-1]
	if len(between) == 0 {
		return []string{"included directly"}
	}
	if line := start + strings.Join(between, " > "); display.Length(line) <= width || len(between) == 1 {
		return []string{line}
	}
	words := []string{start + between[0], "> " + between[len(between)-1]}
	if len(between) > 2 {
		words[1] = "> ... " + words[1]
	}
	return display.Wrap(words, width)
}
