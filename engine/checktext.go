package engine

import (
	"fmt"
	"strconv"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/display"
	"ferroclass/engine/internal/value"
)

// Data returns a list of maps with the keys severity, rule, file, line, column, message and nodes.
func (f Findings) Data() *Data {
	items := make([]*value.Value, len(f))
	for i, finding := range f {
		items[i] = finding.data()
	}
	return &Data{value: value.NewList(items, diag.Pos{})}
}

func (f Finding) data() *value.Value {
	number := func(n int) *value.Value {
		if n == 0 {
			return value.None
		}
		return value.NewScalar(value.Int, strconv.Itoa(n), strconv.Itoa(n), diag.Pos{})
	}
	return value.Record(value.TextKeys("severity", "rule", "file", "line", "column", "message", "nodes"),
		value.Of(string(f.Severity)), value.Of(f.Rule), value.Of(f.File), number(f.Line), number(f.Column),
		value.Of(f.sentence(f.Key)), value.ListOf(f.Nodes))
}

// sentence is the message, what it is about, and the notes.
func (f Finding) sentence(subject string) string {
	parts := []string{f.Message}
	if subject != "" {
		parts[0] += " (in " + subject + ")"
	}
	for _, note := range f.Notes {
		parts = append(parts, note.String())
	}
	return strings.Join(parts, "; ")
}

var severityInks = map[Severity]display.Ink{SeverityError: display.Red, SeverityWarning: display.Yellow, SeverityNote: display.Cyan}

// Text gives one line for each finding. For a terminal it breaks them to fit, and sums them up.
func (f Findings) Text(style Style) string {
	var out strings.Builder
	for _, finding := range f {
		label := style.Paint(severityInks[finding.Severity], string(finding.Severity)+":")
		start := style.Paint(display.Bold, finding.prefix()) + label
		rule := "[" + finding.Rule + "]"
		if style.Width == 0 {
			fmt.Fprintln(&out, start, style.Paint(display.Plain, finding.sentence(finding.subject())), rule)
			continue
		}
		if line := finding.prefix() + string(finding.Severity) + ": " + finding.Message + " " + rule; display.Length(line) <= style.Columns() {
			fmt.Fprintln(&out, start, style.Paint(display.Plain, finding.Message), style.Paint(display.Faint, rule))
		} else {
			if finding.File != "" {
				fmt.Fprintln(&out, style.Paint(display.Bold, finding.Place.String()+":"))
			}
			text := wrapped(style, display.Plain, string(finding.Severity)+": "+finding.Message+" "+rule)
			out.WriteString(strings.Replace(text, string(finding.Severity)+":", label, 1))
		}
		if subject := finding.subject(); subject != "" {
			out.WriteString(wrapped(style, display.Faint, "in "+subject))
		}
		for _, note := range finding.Notes {
			out.WriteString(wrapped(style, display.Faint, note.String()))
		}
	}
	if style.Width > 0 {
		out.WriteString(f.summary(style))
	}
	return out.String()
}

func wrapped(style Style, ink display.Ink, text string) string {
	const margin, hanging = "  ", "    "
	lines := display.Wrap(strings.Split(text, " "), style.Columns()-len(hanging))
	for i, line := range lines {
		lines[i] = style.Paint(ink, line)
	}
	return margin + strings.Join(lines, "\n"+hanging) + "\n"
}

func (f Findings) summary(style Style) string {
	var counts []string
	for _, severity := range []Severity{SeverityError, SeverityWarning, SeverityNote} {
		if count := f.Count(severity); count == 1 {
			counts = append(counts, style.Paint(severityInks[severity], "1 "+string(severity)))
		} else if count > 1 {
			counts = append(counts, style.Paint(severityInks[severity], fmt.Sprintf("%d %ss", count, severity)))
		}
	}
	if counts == nil {
		return style.Paint(display.Green, "nothing is wrong") + "\n"
	}
	return "\n" + strings.Join(counts, ", ") + "\n"
}
