package display

import (
	"fmt"
	"strings"

	"ferroclass/engine/internal/encode"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/value"
)

// Brief writes a finished value on one line of at most width characters.
func Brief(v *value.Value, width int) string {
	budget := width
	text := asYAML(start(v, &budget, width), true)
	if Length(text) <= width || len(v.Items()) < 2 {
		return Cut(text, width)
	}
	count := fmt.Sprintf(" (%s)", size(v))
	return Cut(text, width-len(count)) + count
}

// asYAML leaves the mask of a secret bare, so that it does not read as a value.
func asYAML(v *value.Value, compact bool) string {
	text := string(encode.Append(nil, v, encode.Format{YAML: true, Compact: compact}))
	return strings.ReplaceAll(text, "'"+redact.Mask+"'", redact.Mask)
}

func size(v *value.Value) string {
	if v.Kind() == value.Map {
		return Count(len(v.Items()), "key")
	}
	return Count(len(v.Items()), "item")
}

// Block writes a finished value as YAML, in at most so many lines of that width.
// A text of several lines shows them as they are. isCut tells whether any of it is left out.
func Block(v *value.Value, width, most int) (lines []string, isCut bool) {
	text := v.Text()
	if v.Kind() != value.String || !strings.Contains(text, "\n") {
		budget := 2 * most // a line holds one value, or two where a map starts in a list
		shown := start(v, &budget, width)
		text, isCut = asYAML(shown, false), shown.Count() < v.Count()
	}
	for line := range strings.Lines(strings.Trim(text, "\n")) {
		if len(lines) == most {
			return lines, true
		}
		line = strings.TrimSuffix(line, "\n")
		lines, isCut = append(lines, Cut(line, width)), isCut || Length(line) > width
	}
	return lines, isCut
}

// start returns the first values of v, so that the cost of showing it does not grow with its size.
func start(v *value.Value, budget *int, width int) *value.Value {
	*budget--
	const widestCharacter = 4
	if longest := widestCharacter * (width + 1); v.Kind() == value.String && len(v.Text()) > longest {
		return value.Of(strings.ToValidUTF8(v.Text()[:longest], ""))
	}
	if !v.Kind().IsContainer() {
		return v
	}
	var items []*value.Value
	for _, item := range v.Items() {
		if *budget < 0 {
			break
		}
		items = append(items, start(item, budget, width))
	}
	return v.Keeping(items)
}
