package explain

import (
	"fmt"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/display"
)

// nestedUse is a use, and how many references lie between it and the layer.
type nestedUse struct {
	Use
	depth int
}

// uses shows the references behind a layer, each under the one that needs it, and once on the page.
// Of many it keeps the last ones too, since a chain ends at the plain value.
func (p *page) uses(direct []Use) {
	const first, last = 8, 2
	all := p.gather(nil, direct, 0)
	for i, use := range all {
		switch left := len(all) - first - last; {
		case left < 2 || i < first || i >= first+left:
			p.use(use)
		case i == first:
			p.line(p.margin, p.Paint(display.Faint, fmt.Sprintf("... %d more references ...", left)))
		}
	}
}

func (p *page) gather(all []nestedUse, uses []Use, depth int) []nestedUse {
	for _, use := range uses {
		if p.shown[use.Record] {
			continue
		}
		p.shown[use.Record] = true
		all = append(all, nestedUse{use, depth})
		for i := range use.Record.Layers {
			all = p.gather(all, use.Record.Layers[i].Uses, depth+1)
		}
	}
	return all
}

func (p *page) use(use nestedUse) {
	const deepest, leastWidth = 4, 20
	margin := p.margin + 2*min(use.depth, deepest)
	room := p.Columns() - margin
	claim := display.Cut(use.Source, room-leastWidth/2)
	switch r := use.Record; {
	case r.Fails:
		claim += " fails"
	case r.Value == nil && use.HasDefault:
		claim += " gives its default"
	case r.Value == nil:
		claim += " is not set"
	default:
		claim += " is " + display.Brief(r.Value, max(room-display.Length(claim+" is ,"), leastWidth))
	}
	source := use.Record.source()
	switch {
	case source == "":
		p.line(margin, p.Paint(display.Plain, claim))
	case display.Length(claim+", "+source) <= room:
		p.line(margin, p.Paint(display.Plain, claim+", ")+p.Paint(display.Faint, source))
	default:
		p.line(margin, p.Paint(display.Plain, claim+","))
		p.line(max(min(margin+2, p.Columns()-display.Length(source)), 2), p.Paint(display.Faint, source))
	}
}

// source says in a few words where a record's value comes from.
func (r *Record) source() string {
	switch {
	case len(r.Answered) > 0:
		return "answered by " + diag.SumUp(r.Answered)
	case r.Answered != nil && !r.Fails:
		return "no node answered"
	}
	var lasting []*Layer
	for i := range r.Layers {
		if layer := &r.Layers[i]; layer.DiscardedBy == 0 && layer.Effect != Ignored {
			lasting = append(lasting, layer)
		}
	}
	if len(lasting) == 0 {
		return ""
	}
	switch last := lasting[len(lasting)-1]; {
	case last.Pos.File == nil:
		return last.Remark
	case last.Effect == Deleted:
		return "deleted at " + last.Pos.String()
	case last.Effect == Merged || last.Effect == Appended:
		return fmt.Sprintf("set at %s and %d more", last.Pos, len(lasting)-1)
	default:
		return "set at " + last.Pos.String()
	}
}
