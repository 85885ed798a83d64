package engine

import (
	"io"
	"math/big"
	"strconv"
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
