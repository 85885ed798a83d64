package engine

import (
	"strings"

	"ferroclass/engine/internal/display"
)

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
	page := display.Style(style)
	if page.Width == 0 {
		for _, finding := range f {
			out.WriteString(finding.line(page, finding.sentence(finding.subject()), display.Plain))
		}
		return out.String()
	}
	for _, finding := range f {
		out.WriteString(finding.headline(page))
		if subject := finding.subject(); subject != "" {
			out.WriteString(wrapped(page, display.Faint, "in "+subject))
		}
		for _, note := range finding.Notes {
			out.WriteString(wrapped(page, display.Faint, note.String()))
		}
	}
	return out.String() + f.summary(page)
}

// line gives the place, the severity, a message and the rule.
func (f Finding) line(page display.Style, message string, ruleInk display.Ink) string {
	return page.Paint(display.Bold, f.prefix()) + f.label(page) + " " +
		page.Paint(display.Plain, message) + " " + page.Paint(ruleInk, "["+f.Rule+"]") + "\n"
}

func (f Finding) label(page display.Style) string {
	return page.Paint(severityInks[f.Severity], string(f.Severity)+":")
}

// headline is the finding's line if that fits, or else its place with the rest below.
func (f Finding) headline(page display.Style) string {
	plainLabel := string(f.Severity) + ":"
	text := plainLabel + " " + f.Message + " [" + f.Rule + "]"
	if display.Length(f.prefix()+text) <= page.Columns() {
		return f.line(page, f.Message, display.Faint)
	}
	below := strings.Replace(wrapped(page, display.Plain, text), plainLabel, f.label(page), 1)
	if f.File == "" {
		return below
	}
	return page.Paint(display.Bold, f.Place.String()+":") + "\n" + below
}

func wrapped(page display.Style, ink display.Ink, text string) string {
	const margin, hanging = "  ", "    "
	lines := display.Wrap(strings.Split(text, " "), page.Columns()-len(hanging))
	for i, line := range lines {
		lines[i] = page.Paint(ink, line)
	}
	return margin + strings.Join(lines, "\n"+hanging) + "\n"
}

func (f Findings) summary(page display.Style) string {
	var counts []string
	for _, severity := range []Severity{SeverityError, SeverityWarning, SeverityNote} {
		if count := f.Count(severity); count > 0 {
			counts = append(counts, page.Paint(severityInks[severity], display.Count(count, string(severity))))
		}
	}
	if counts == nil {
		return page.Paint(display.Green, "nothing is wrong") + "\n"
	}
	return "\n" + strings.Join(counts, ", ") + "\n"
}
