package engine

import (
	"slices"

	"ferroclass/engine/internal/encode"
	"ferroclass/engine/internal/value"
)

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
