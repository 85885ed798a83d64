package expr

import (
	"fmt"
	"slices"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
)

// parser reads one text. Its grammar is reclass's, oddities included.
type parser struct {
	syntax *Syntax
	text   string
	at     int
	pos    diag.Pos
}

// parts reads to the end of the text or, inside depth references, to the mark that closes the innermost.
func (p *parser) parts(depth int) ([]Part, *diag.Fault) {
	s := p.syntax
	// Besides ReferenceOpen, this is the mark that has a meaning here, and can be escaped.
	special := s.QueryOpen
	if depth > 0 {
		special = s.ReferenceClose
	}
	var parts []Part
	var text []string
	endText := func() {
		if len(text) > 0 {
			parts = append(parts, Part{Text: strings.Join(text, "")})
			text = text[:0]
		}
	}
	for p.at < len(p.text) {
		var part Part
		var fault *diag.Fault
		switch {
		case p.sees(s.ReferenceOpen):
			part.Reference, fault = p.reference(depth + 1)
		case !p.sees(special):
			text = append(text, p.piece(special))
			continue
		case depth > 0:
			endText()
			return parts, nil
		default:
			part.Query, fault = p.query()
		}
		if fault != nil {
			return nil, fault
		}
		endText()
		parts = append(parts, part)
	}
	endText()
	return parts, nil
}

// piece reads one escape, or the text up to the next mark and the escapes before it.
func (p *parser) piece(special string) string {
	s := p.syntax
	if p.sees(s.Escape) {
		for _, mark := range []string{s.ReferenceOpen, s.ReferenceClose, s.QueryOpen, s.QueryClose} {
			if p.sees(s.Escape, s.Escape, mark) {
				p.at += 2 * len(s.Escape)
				return s.Escape
			}
		}
		for _, mark := range []string{s.ReferenceOpen, special} {
			if p.sees(s.Escape, mark) {
				p.at += len(s.Escape) + len(mark)
				return mark
			}
		}
	}
	start := p.at
	for p.at++; p.at < len(p.text); p.at++ {
		b := p.text[p.at]
		if (b == s.ReferenceOpen[0] || b == special[0] || b == s.Escape[0]) &&
			(p.seesMark(s.ReferenceOpen) || p.seesMark(special)) {
			break
		}
	}
	return p.text[start:p.at]
}

func (p *parser) seesMark(mark string) bool {
	escape := p.syntax.Escape
	return p.sees(mark) || p.sees(escape, mark) || p.sees(escape, escape, mark)
}

func (p *parser) sees(sequence ...string) bool {
	rest := p.text[p.at:]
	for _, want := range sequence {
		var ok bool
		if rest, ok = strings.CutPrefix(rest, want); !ok {
			return false
		}
	}
	return true
}

func (p *parser) reference(depth int) (*Reference, *diag.Fault) {
	s := p.syntax
	if depth > limit.Nesting {
		return nil, diag.New(diag.OverLimit, p.pos, "references nest deeper than the limit of %d levels", limit.Nesting)
	}
	start := p.at
	p.at += len(s.ReferenceOpen)
	parts, fault := p.parts(depth)
	if fault != nil {
		return nil, fault
	}
	if !p.sees(s.ReferenceClose) {
		return nil, p.invalid("reference", s.ReferenceOpen, start, "it has no closing %s", s.ReferenceClose)
	}
	p.at += len(s.ReferenceClose)
	if len(parts) == 0 {
		return nil, p.invalid("reference", s.ReferenceOpen, start, "it is empty")
	}
	reference := &Reference{Source: p.text[start:p.at], PathParts: parts}
	s.splitDefault(reference)
	if path, ok := PlainText(reference.PathParts); ok {
		reference.Path = s.SplitPath(path)
	}
	return reference, nil
}

// splitDefault moves what follows the first doubled delimiter from the path to the default.
func (s *Syntax) splitDefault(reference *Reference) {
	parts := reference.PathParts
	for i, part := range parts {
		at := s.findDoubledDelimiter(part.Text)
		if at < 0 {
			continue
		}
		reference.HasDefault = true
		reference.PathParts = slices.Concat(parts[:i], textParts(part.Text[:at]))
		reference.Default = slices.Concat(textParts(part.Text[at+2*len(s.Delimiter):]), parts[i+1:])
		return
	}
}

func (s *Syntax) findDoubledDelimiter(text string) int {
	for from := 0; ; {
		at := strings.Index(text[from:], s.Delimiter)
		if at < 0 {
			return -1
		}
		at += from
		from = at + len(s.Delimiter)
		if strings.HasPrefix(text[from:], s.Delimiter) && !strings.HasSuffix(text[:at], `\`) {
			return at
		}
	}
}

func textParts(text string) []Part {
	if text == "" {
		return nil
	}
	return []Part{{Text: text}}
}

func (p *parser) query() (*Query, *diag.Fault) {
	s := p.syntax
	start := p.at
	body, _, closed := strings.Cut(p.text[start+len(s.QueryOpen):], s.QueryClose)
	if !closed {
		p.at = len(p.text)
		return nil, p.invalid("query", s.QueryOpen, start, "it has no closing %s", s.QueryClose)
	}
	p.at += len(s.QueryOpen) + len(body) + len(s.QueryClose)
	query, err := s.parseQuery(body)
	if err != nil {
		return nil, p.invalid("query", s.QueryOpen, start, "%v", err)
	}
	query.Source = p.text[start:p.at]
	return query, nil
}

func (p *parser) invalid(what, open string, start int, format string, args ...any) *diag.Fault {
	phrase, _, _ := strings.Cut(p.text[start:p.at], "\n")
	shown := phrase
	if !strings.Contains(p.text, "\n") {
		shown = p.text
	}
	fault := diag.New(diag.BadSyntax, p.pos, "invalid %s in %s: %s", what, diag.Clip(shown), fmt.Sprintf(format, args...))
	fault.Phrase = phrase
	return fault.Note(diag.Pos{}, "if this is plain text, write %s%s", p.syntax.Escape, open)
}
