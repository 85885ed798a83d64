package value

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
)

// LongestEscape is the most bytes that any output takes for one byte of text.
const LongestEscape = len(`\u0000`)

// CheckWritten refuses a result that is within the limits, but that its indentation
// and escapes would swell by more than the limit of text. Only a huge one is walked.
func (v *Value) CheckWritten() *diag.Fault {
	if (LongestEscape-1)*v.Size()+4*v.Depth()*v.Count() <= limit.Text || v.padding(map[*Value]int{}) <= limit.Text {
		return nil
	}
	return diag.New(diag.OverLimit, v.pos,
		"with its indentation and escapes, the result grows past the limit of %d MiB of text", limit.Text>>20)
}

// padding returns about how many bytes indentation and escapes add to v. It remembers, since values are shared.
func (v *Value) padding(known map[*Value]int) int {
	const worthRemembering = 64
	if bytes, isKnown := known[v]; isKnown {
		return bytes
	}
	bytes := escapePadding(v.text, v.traits) + 2*(v.Count()-1)
	for i, item := range v.Items() {
		bytes += item.padding(known)
		if v.kind == Map {
			key := v.body.keys.list[i]
			bytes += escapePadding(key.text, key.traits)
		}
	}
	if v.Count()+v.Size() > worthRemembering {
		known[v] = bytes
	}
	return bytes
}

func escapePadding(text string, traits Traits) (bytes int) {
	for i := 0; i < len(text) && traits&(HasUnprintable|HasEscapable) != 0; i++ {
		switch b := text[i]; {
		case b == '\n' || b == '\t' || byteTraits[b] == HasEscapable:
			bytes++
		case b >= 0x80:
			bytes += 2
		case byteTraits[b] == HasUnprintable:
			bytes += LongestEscape - 1
		}
	}
	return bytes
}
