package engine

import (
	"io"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/iancoleman/orderedmap"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/encode"
	"ferroclass/engine/internal/value"
)

// Data is a finished result. It never changes.
type Data struct {
	value    *value.Value
	warnings []*diag.Fault
}

// Format chooses how Data is written. The zero value is indented JSON in merge order.
type Format struct {
	YAML    bool
	Compact bool // JSON without white space, or YAML in flow style
	Sorted  bool // the keys of every map by code point
}

// Write writes the data as one document. A large one is encoded on all cores and never held whole.
func (d *Data) Write(w io.Writer, format Format) error {
	return encode.Write(w, d.value, encode.Format{YAML: format.YAML, Compact: format.Compact, Sorted: format.Sorted})
}

// Warnings returns what was passed over to make the result, each once however many nodes it hit.
func (d *Data) Warnings() []Diagnostic { return diagnose(SeverityWarning, d.warnings) }

// Value returns a fresh tree of Go values: nil, bool, int64 (*big.Int if too
// large), float64, string, time.Time (in UTC if it names no zone), []byte, []any
// and *orderedmap.OrderedMap. A key that is not text reads as in a reference.
func (d *Data) Value() any { return plainValue(d.value) }

func plainValue(v *value.Value) any {
	switch v.Kind() {
	case value.Null:
		return nil
	case value.Bool:
		return v.IsTrue()
	case value.Int:
		if number, err := strconv.ParseInt(v.Text(), 10, 64); err == nil {
			return number
		}
		number, _ := new(big.Int).SetString(v.Text(), 10)
		return number
	case value.Float:
		return v.Float()
	case value.Date:
		return plainDate(v.Text())
	case value.Binary:
		return v.Bytes()
	case value.List:
		items := make([]any, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = plainValue(item)
		}
		return items
	case value.Map:
		members := orderedmap.New()
		for i, key := range v.Keys().List() {
			members.Set(key.Text(), plainValue(v.Items()[i]))
		}
		return members
	default:
		return v.Text()
	}
}

func plainDate(text string) (moment time.Time) {
	for _, layout := range []string{time.DateOnly, time.DateTime, time.DateTime + "-07:00"} {
		if parsed, err := time.Parse(layout, text); err == nil {
			moment = parsed
		}
	}
	return moment
}

// Text gives a text bare, and anything else as YAML. For a terminal, control characters are escaped.
func (d *Data) Text(style Style) string {
	text := d.value.Text()
	if kind := d.value.Kind(); kind != value.String && kind != value.Date && kind != value.Binary {
		var out strings.Builder
		_ = d.Write(&out, Format{YAML: true})         // a builder never fails
		return strings.TrimSuffix(out.String(), "\n") // as in reclass, a document ends with an empty line
	}
	if style.Width == 0 {
		return text + "\n"
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = diag.Printable(line)
	}
	return strings.Join(lines, "\n") + "\n"
}

// NeedsTags reports whether the data holds what JSON lacks: a date, binary
// data, an infinity, NaN or a key that is not text.
func (d *Data) NeedsTags() bool { return d.value.Is(value.BeyondJSON) }

// AppendExact appends the data as compact JSON that loses nothing. If it
// [Data.NeedsTags], that is the tagged form of docs/c-api.md.
func (d *Data) AppendExact(out []byte) []byte {
	const punctuation = 7 // about what a value takes beside its text
	out = slices.Grow(out, d.value.Size()+punctuation*d.value.Count())
	if d.NeedsTags() {
		return encode.AppendTagged(out, d.value)
	}
	return encode.Append(out, d.value, encode.Format{Compact: true})
}
