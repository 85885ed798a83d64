package value

import (
	"strconv"

	"ferroclass/engine/internal/diag"
)

// MapBuilder gathers the members of a map. The zero value is an empty map.
type MapBuilder struct {
	keys  *Keys
	items []*Value
}

// NewMapBuilder returns a builder with room for capacity members.
func NewMapBuilder(capacity int) MapBuilder {
	return MapBuilder{NewKeys(capacity), make([]*Value, 0, capacity)}
}

// Put sets a member. A key that is there already keeps its place in the order,
// but takes the position of the new one, which wrote the value.
func (b *MapBuilder) Put(key *Key, item *Value) {
	if b.keys == nil {
		b.keys = NewKeys(0)
	}
	if place, added := b.keys.Add(key); added {
		b.items = append(b.items, item)
	} else {
		b.keys.list[place], b.items[place] = key, item
	}
}

// Set is Put for a key that no file wrote.
func (b *MapBuilder) Set(key string, item *Value) { b.Put(TextKey(key, diag.Pos{}), item) }

// Map returns the map. The builder must not be used afterwards.
func (b *MapBuilder) Map(pos diag.Pos) *Value {
	if b.keys == nil {
		b.keys = NewKeys(0)
	}
	return NewMap(b.keys, b.items, pos)
}

// Of returns a text that no file wrote.
func Of(text string) *Value { return NewString(text, diag.Pos{}) }

// IntOf returns an integer that no file wrote.
func IntOf(number int) *Value {
	text := strconv.Itoa(number)
	return NewScalar(Int, text, text, diag.Pos{})
}

// IntOrNull is IntOf for a line or column, where zero means that it is unknown.
func IntOrNull(number int) *Value {
	if number == 0 {
		return None
	}
	return IntOf(number)
}

// ListOf returns a list of texts that no file wrote.
func ListOf(texts []string) *Value {
	items := make([]*Value, len(texts))
	for i, text := range texts {
		items[i] = Of(text)
	}
	return NewList(items, diag.Pos{})
}

// Record returns the map of keys to items, which no file wrote.
func Record(keys *Keys, items ...*Value) *Value { return NewMap(keys, items, diag.Pos{}) }

// Keeping is like WithItems, but drops each member that is nil, with its key.
func (v *Value) Keeping(items []*Value) *Value {
	var kept []*Value
	keys := NewKeys(0)
	for i, item := range items {
		if item == nil {
			continue
		}
		kept = append(kept, item)
		if v.kind == Map {
			keys.Add(v.body.keys.list[i])
		}
	}
	if v.kind == Map {
		return NewMap(keys, kept, v.pos)
	}
	return NewList(kept, v.pos)
}

// Value returns the key as a scalar.
func (k *Key) Value() *Value {
	if k.kind == String {
		return NewString(k.text, k.pos)
	}
	return NewScalar(k.kind, k.text, k.text, k.pos)
}

// Key returns v as a key. A list or map gives its text.
func (v *Value) Key() *Key {
	if v.kind.IsContainer() {
		return TextKey(v.String(), v.pos)
	}
	return NewKey(v.kind, v.text, false, v.pos)
}
