package encode

import (
	"slices"

	"ferroclass/engine/internal/value"
)

// tagName is the key that makes an object a tag: {"$": TYPE, "value": CONTENT}.
// A map with such a key of its own is written as a tag too, so data cannot forge one.
const tagName = "$"

// The types of tag. The content of a map's tag is a list of [key, value]; that of the others is text.
const mapTag = "map"

var (
	scalarTags = map[value.Kind]string{value.Date: "date", value.Binary: "bytes", value.Float: "float"}
	tagKey     = value.NewName(tagName)
	compact    = &jsonSyntax{Format{Compact: true}}
)

// AppendTagged appends v as compact, strict JSON, with a tag for each value that JSON lacks.
func AppendTagged(out []byte, v *value.Value) []byte {
	switch v.Kind() {
	case value.List:
		out = append(out, '[')
		for i, item := range v.Items() {
			out = AppendTagged(comma(out, i), item)
		}
		return append(out, ']')
	case value.Map:
		if v.Keys().Find(tagKey) >= 0 || slices.ContainsFunc(v.Keys().List(), isNotText) {
			return append(appendPairs(openTag(out, mapTag), v), '}')
		}
		for i, item := range v.Items() {
			out = AppendTagged(compact.key(out, v, i, 0), item)
		}
		return compact.endMap(out, v, 0)
	default:
		if v.Is(value.BeyondJSON) {
			return append(compact.text(openTag(out, scalarTags[v.Kind()]), v.Text(), 0), '}')
		}
		return compact.value(out, v, 0)
	}
}

func isNotText(key *value.Key) bool { return key.Kind() != value.String }

func openTag(out []byte, tag string) []byte {
	return append(append(append(out, `{"`+tagName+`":"`...), tag...), `","value":`...)
}

func appendPairs(out []byte, m *value.Value) []byte {
	out = append(out, '[')
	for i, key := range m.Keys().List() {
		out = AppendTagged(append(comma(out, i), '['), key.Value())
		out = append(AppendTagged(append(out, ','), m.Items()[i]), ']')
	}
	return append(out, ']')
}

func comma(out []byte, index int) []byte {
	if index == 0 {
		return out
	}
	return append(out, ',')
}
