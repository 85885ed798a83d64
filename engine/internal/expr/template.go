// Package expr parses the ${references} and $[queries] in a text.
package expr

import (
	"strings"
	"sync/atomic"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// Syntax holds the marks that the settings can change.
type Syntax struct {
	ReferenceOpen, ReferenceClose string
	QueryOpen, QueryClose         string
	Escape                        string
	Delimiter                     string
}

// Template is a text with references or queries: the payload of a deferred value.
type Template struct {
	holder value.Holder
	Parts  []Part
	// Alias is the text, if it is one reference without a default: within a node,
	// all values with that text are the same value. Otherwise it is empty.
	Alias value.Name
}

// Part is a reference, a query, or else plain text.
type Part struct {
	Text      string
	Reference *Reference
	Query     *Query
}

// Reference is one ${PATH} or ${PATH::DEFAULT}.
type Reference struct {
	Source     string
	Path       Path   // nil if inner references supply some of it
	PathParts  []Part // the path before it is split
	HasDefault bool
	Default    []Part

	// PlainDefault caches the value of a default without references.
	PlainDefault atomic.Pointer[value.Value]
}

// Path is a list of keys and list indexes.
type Path []value.Name

// HasMarks reports whether text needs parsing.
func (s *Syntax) HasMarks(text string) bool {
	return strings.Contains(text, s.ReferenceOpen) || strings.Contains(text, s.QueryOpen)
}

// Compile returns text as a String, or, if it has references or queries, as a
// deferred value whose payload is a *Template.
func (s *Syntax) Compile(text string, pos diag.Pos) (*value.Value, *diag.Fault) {
	if !s.HasMarks(text) {
		return value.NewString(text, pos), nil
	}
	p := parser{syntax: s, text: text, pos: pos}
	parts, fault := p.parts(0)
	if fault != nil {
		return nil, fault
	}
	if plain, ok := PlainText(parts); ok {
		return value.NewString(plain, pos), nil
	}
	template := &Template{Parts: parts}
	if reference := parts[0].Reference; len(parts) == 1 && reference != nil && !reference.HasDefault {
		template.Alias = value.NewName(text)
	}
	return template.holder.Defer(template, value.PerNode, text, pos), nil
}

// PlainText returns the text of parts that hold no reference and no query.
func PlainText(parts []Part) (text string, ok bool) {
	if len(parts) == 1 && parts[0].IsText() {
		return parts[0].Text, true
	}
	return "", len(parts) == 0
}

// IsText reports whether the part is plain text.
func (p Part) IsText() bool { return p.Reference == nil && p.Query == nil }

// SplitPath splits text at each delimiter that has no backslash before it.
func (s *Syntax) SplitPath(text string) Path {
	path := make(Path, 0, strings.Count(text, s.Delimiter)+1)
	var escaped strings.Builder
	for {
		segment, rest, more := strings.Cut(text, s.Delimiter)
		text = rest
		if more && strings.HasSuffix(segment, `\`) {
			escaped.WriteString(segment[:len(segment)-1] + s.Delimiter)
			continue
		}
		path = append(path, value.NewName(escaped.String()+segment))
		escaped.Reset()
		if !more {
			return path
		}
	}
}

// JoinPath writes segments as a reference would.
func (s *Syntax) JoinPath(segments []string) string {
	var path []byte
	for i, segment := range segments {
		if i > 0 {
			path = append(path, s.Delimiter...)
		}
		path = s.AppendSegment(path, segment)
	}
	return string(path)
}

// AppendSegment appends one segment of a path, with a backslash before each delimiter in it.
func (s *Syntax) AppendSegment(path []byte, segment string) []byte {
	return append(path, strings.ReplaceAll(segment, s.Delimiter, `\`+s.Delimiter)...)
}

// Texts returns the segments of the path.
func (p Path) Texts() []string {
	texts := make([]string, len(p))
	for i, name := range p {
		texts[i] = name.Text()
	}
	return texts
}
