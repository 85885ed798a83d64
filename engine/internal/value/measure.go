package value

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
)

// Depth returns how many levels of lists and maps the value has.
func (v *Value) Depth() int { return int(v.depth) }

// Count returns how many values v is when shared parts are written out, itself included.
func (v *Value) Count() int {
	if v.kind.IsContainer() {
		return int(v.body.count)
	}
	return 1
}

// Size returns the bytes of text in v, keys included, when shared parts are written out.
func (v *Value) Size() int {
	if v.kind.IsContainer() {
		return int(v.body.size)
	}
	return len(v.text)
}

// CheckLimits refuses a value that was cheap to build from shared parts but would be ruinous to write.
func (v *Value) CheckLimits() *diag.Fault {
	if v.depth > limit.Nesting {
		return TooDeep(v.pos)
	}
	return CheckAmount(v.Count(), v.Size(), v.pos)
}

// CheckAmount refuses more values or bytes of text than one result may hold.
func CheckAmount(count, size int, pos diag.Pos) *diag.Fault {
	switch {
	case count > limit.Values:
		return diag.New(diag.OverLimit, pos, "the result grows past the limit of %d million values", limit.Values/1_000_000)
	case size > limit.Text:
		return diag.New(diag.OverLimit, pos, "the result grows past the limit of %d MiB of text", limit.Text>>20)
	}
	return nil
}

// TooDeep is the fault of lists and maps that nest past the limit.
func TooDeep(pos diag.Pos) *diag.Fault {
	return diag.New(diag.OverLimit, pos, "maps and lists nest deeper than the limit of %d levels", limit.Nesting)
}

// TooManyDigits is the fault of an integer that is longer than the limit.
func TooManyDigits(pos diag.Pos) *diag.Fault {
	return diag.New(diag.OverLimit, pos, "the integer is longer than the limit of %d digits", limit.IntegerDigits)
}

// Traits say which special bytes a text has. They are found once, so that a
// writer copies an ordinary text without looking at it, however many nodes share it.
type Traits uint8

// The traits.
const (
	HasUnprintable Traits = 1 << iota // anything but printable ASCII
	HasEscapable                      // " or \
	HasPunctuation                    // # : , ? or a bracket or brace, which can end a plain YAML scalar
)

var byteTraits = func() (table [256]Traits) {
	for b := range table {
		if b < ' ' || b > '~' {
			table[b] = HasUnprintable
		}
	}
	table['"'], table['\\'] = HasEscapable, HasEscapable
	for _, b := range "#:,?[]{}" {
		table[b] = HasPunctuation
	}
	return table
}()

// ByteTraits returns the traits of one byte.
func ByteTraits(b byte) Traits { return byteTraits[b] }

func traitsOf(text string) (traits Traits) {
	for i := range len(text) {
		traits |= byteTraits[text[i]]
	}
	return traits
}
