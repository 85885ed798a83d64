// Package encode writes finished values as JSON or YAML. It also reads the tagged JSON that it writes.
package encode

import (
	"slices"
	"strings"

	"ferroclass/engine/internal/value"
)

// Format chooses the output. The zero value is indented JSON in merge order.
type Format struct {
	YAML    bool
	Compact bool // JSON without white space, or YAML in flow style
	Sorted  bool // the keys of every map by code point

	// NoSurrogates leaves characters above U+FFFF unescaped in JSON, for a YAML reader.
	NoSurrogates bool
}

// syntax writes a whole value, or a map piece by piece: for each member its
// key and then its value at depth+1, and at last the map's end.
type syntax interface {
	value(out []byte, v *value.Value, depth int) []byte
	key(out []byte, m *value.Value, index, depth int) []byte
	endMap(out []byte, m *value.Value, depth int) []byte
	// items writes a list that is not empty from one index up to another, with its brackets if it starts or ends there.
	items(out []byte, list *value.Value, from, to, depth int) []byte
	ending() string
}

func (f Format) syntax() syntax {
	switch {
	case !f.YAML:
		return &jsonSyntax{f}
	case f.Compact:
		return &flowSyntax{f}
	}
	return &blockSyntax{f}
}

// Append appends v, without a final line break.
func Append(out []byte, v *value.Value, format Format) []byte {
	return format.syntax().value(out, v, 0)
}

// ordered returns a map with its own keys in the order to write them.
func (f *Format) ordered(m *value.Value) *value.Value {
	if !f.Sorted {
		return m
	}
	keys := m.Keys().List()
	order := make([]int, len(keys))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return strings.Compare(keyText(keys[a]), keyText(keys[b])) })
	sorted := value.NewMapBuilder(len(keys))
	for _, i := range order {
		sorted.Put(keys[i], m.Items()[i])
	}
	return sorted.Map(m.Pos())
}

func indent(out []byte, depth int) []byte {
	const spaces = "                                                                "
	width := 2 * depth
	for ; width > len(spaces); width -= len(spaces) {
		out = append(out, spaces...)
	}
	return append(out, spaces[:width]...)
}
