package engine

import (
	"fmt"
	"strconv"
	"strings"

	"ferroclass/engine/internal/diag"
)

// String gives file:line:column, as far as these are known.
func (p Place) String() string {
	return diag.Pos{File: &diag.File{Name: p.File}, Line: int32(p.Line), Column: int32(p.Column)}.String()
}

// String shows the diagnostic to a person. Its first line is enough for an editor or a log.
func (d Diagnostic) String() string {
	lines := []string{d.prefix() + string(d.Severity) + ": " + d.Message}
	if d.excerpt.Line != "" {
		number := strconv.Itoa(d.Line)
		lines = append(lines, "  "+number+" | "+d.excerpt.Line)
		if d.excerpt.Width > 0 {
			lines = append(lines, strings.Repeat(" ", len(number)+2)+" | "+
				strings.Repeat(" ", d.excerpt.Start)+strings.Repeat("^", d.excerpt.Width))
		}
	}
	if subject := d.subject(); subject != "" && !d.kind.IsOfCascade() {
		lines = append(lines, "  in "+subject)
	}
	for _, note := range d.Notes {
		lines = append(lines, "  "+note.String())
	}
	for i, line := range lines {
		lines[i] = diag.Printable(line)
	}
	return strings.Join(lines, "\n")
}

// String gives the text, and the place if there is one.
func (n Note) String() string {
	if n.File == "" {
		return n.Text
	}
	return n.Text + " at " + n.Place.String()
}

func (p Place) prefix() string {
	if p.File == "" {
		return ""
	}
	return p.String() + ": "
}

func (d Diagnostic) subject() string {
	switch {
	case len(d.Nodes) == 0:
		return d.Key
	case d.Key == "":
		return "node " + diag.SumUp(d.Nodes)
	}
	return d.Key + " of node " + diag.SumUp(d.Nodes)
}

// brief names the place and the key, and nothing that a file or a value says.
func (d Diagnostic) brief() string {
	text := d.prefix() + d.kind.Summary
	if d.Key != "" {
		text += ", in " + d.Key
	}
	return diag.Printable(text)
}

// Error shows the first diagnostics in full, and counts the rest.
func (e *Error) Error() string { return Report(e.Diagnostics) }

// Brief names the file, line and key of the first diagnostics, but quotes no
// source line and no value. It is for a reader who may not see the inventory,
// such as a Salt minion.
func (e *Error) Brief() string { return report(e.Diagnostics, Diagnostic.brief) }

// Report shows the first of some diagnostics in full, and counts the rest.
func Report(diagnostics []Diagnostic) string { return report(diagnostics, Diagnostic.String) }

func report(diagnostics []Diagnostic, show func(Diagnostic) string) string {
	mostShown := 20
	if len(diagnostics) > 0 && diagnostics[0].kind.IsOfCascade() {
		mostShown = len(diagnostics)
	}
	var parts []string
	for _, d := range diagnostics[:min(len(diagnostics), mostShown)] {
		parts = append(parts, show(d))
	}
	if rest := len(diagnostics) - mostShown; rest > 0 {
		parts = append(parts, fmt.Sprintf("... and %d more", rest))
	}
	return strings.Join(parts, "\n")
}
