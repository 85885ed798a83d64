// Package value is the one model of data in the engine. A value never changes
// after it is made, so files, nodes and goroutines share it freely. It knows
// where it was written and, without a walk, what lies below it.
package value

import (
	"math"

	"ferroclass/engine/internal/diag"
)

// Kind is the type of a value.
type Kind uint8

// The kinds. A Deferred value stands for one that a later stage works out, such
// as a text with references or the layers of a key. No result holds one.
const (
	String Kind = iota
	Null
	Bool
	Int
	Float
	Date
	Binary
	List
	Map
	Deferred
)

// String names the kind in a message.
func (k Kind) String() string {
	return [...]string{
		"text", "null", "a boolean", "an integer", "a float", "a date", "binary data", "a list", "a map", "a reference",
	}[k]
}

// IsContainer tells lists and maps from the rest.
func (k Kind) IsContainer() bool { return k == List || k == Map }

// Flags say what a value is, or holds at some depth.
type Flags uint8

// The flags.
const (
	Unfinished Flags = 1 << iota // a Deferred value
	PerNode                      // a value that can differ from node to node
	Unopened                     // a key with a mark or a type, reached through maps alone
	BeyondJSON                   // a date, binary data, an infinity, NaN or a key that is not text
	Secret                       // a scalar that took in a secret, if the resolver tracks those
)

// Value is a scalar, a list, a map or a deferred value.
type Value struct {
	kind   Kind
	flags  Flags
	traits Traits
	depth  uint16
	text   string
	pos    diag.Pos
	body   *body // nil in most scalars, which keeps them small
}

type body struct {
	items       []*Value
	keys        *Keys
	count, size uint32
	payload     any // a deferred value's meaning, or a scalar's text as written
}

// Holder is the memory of a value with a body. A deferred value's payload
// embeds one, so that the two cost one allocation.
type Holder struct {
	value Value
	body  body
}

// The values without content or place.
var (
	None      = NewScalar(Null, "None", "None", diag.Pos{})
	EmptyMap  = NewMap(NewKeys(0), nil, diag.Pos{})
	EmptyList = NewList(nil, diag.Pos{})
)

// NewString returns a text.
func NewString(text string, pos diag.Pos) *Value {
	return &Value{text: text, pos: pos, traits: traitsOf(text)}
}

// NewScalar returns a scalar from its canonical text (see Text) and the way it
// was written.
func NewScalar(kind Kind, text, written string, pos diag.Pos) *Value {
	scalar := Value{kind: kind, text: text, pos: pos}
	if kind == Date || kind == Binary || kind == Float && (text == "inf" || text == "-inf" || text == "nan") {
		scalar.flags = BeyondJSON
	}
	if written == text {
		plain := scalar
		return &plain
	}
	holder := &Holder{value: scalar, body: body{payload: written}}
	holder.value.body = &holder.body
	return &holder.value
}

// NewList returns a list that owns items.
func NewList(items []*Value, pos diag.Pos) *Value {
	list := newContainer(List, items, 0, pos)
	list.flags &^= Unopened
	return list
}

// NewMap returns a map that owns items, which are in the order of keys. Maps may share keys.
func NewMap(keys *Keys, items []*Value, pos diag.Pos) *Value {
	m := newContainer(Map, items, keys.size, pos)
	m.flags |= keys.flags
	m.body.keys = keys
	return m
}

func newContainer(kind Kind, items []*Value, size int, pos diag.Pos) *Value {
	var flags Flags
	var depth uint16
	count := 1 + len(items)
	for _, item := range items {
		flags |= item.flags
		size += len(item.text)
		if item.kind.IsContainer() {
			depth = max(depth, item.depth)
			count += int(item.body.count) - 1
			size += int(item.body.size)
		}
	}
	holder := &Holder{
		value: Value{kind: kind, flags: flags, depth: min(depth, math.MaxUint16-1) + 1, pos: pos},
		body:  body{items: items, count: uint32(min(count, math.MaxUint32)), size: uint32(min(size, math.MaxUint32))},
	}
	holder.value.body = &holder.body
	return &holder.value
}

// Defer makes the holder a deferred value. The text is what the user wrote, if anything.
func (h *Holder) Defer(payload any, flags Flags, text string, pos diag.Pos) *Value {
	h.body.payload = payload
	h.value = Value{kind: Deferred, flags: flags | Unfinished, text: text, pos: pos, body: &h.body}
	return &h.value
}

// Value returns what Defer made.
func (h *Holder) Value() *Value { return &h.value }

// WithItems returns a list or map like v with other members.
func (v *Value) WithItems(items []*Value) *Value {
	if v.kind == Map {
		return NewMap(v.body.keys, items, v.pos)
	}
	return NewList(items, v.pos)
}

// AsSecret returns a copy of a scalar with the flag Secret.
func (v *Value) AsSecret() *Value {
	twin := *v
	twin.flags |= Secret
	return &twin
}

// Kind returns the type.
func (v *Value) Kind() Kind { return v.kind }

// Pos returns where the value was written.
func (v *Value) Pos() diag.Pos { return v.pos }

// Is reports whether any of the flags is set.
func (v *Value) Is(flags Flags) bool { return v.flags&flags != 0 }

// Text returns a scalar as Python's str writes it: None, True, 16, 1e-05,
// 2031-03-09 06:30:00. Binary data gives its base64.
func (v *Value) Text() string { return v.text }

// Traits describes a String's text.
func (v *Value) Traits() Traits { return v.traits }

// Written returns a scalar as its file has it, such as 0x10 or yes.
func (v *Value) Written() string {
	if v.body != nil {
		if written, ok := v.body.payload.(string); ok {
			return written
		}
	}
	return v.text
}

// Payload returns the meaning of a Deferred value, and nil for any other.
func (v *Value) Payload() any {
	if v.kind != Deferred {
		return nil
	}
	return v.body.payload
}

// Items returns the members of a list or map, and none for a scalar. The caller must not change them.
func (v *Value) Items() []*Value {
	if v.body == nil {
		return nil
	}
	return v.body.items
}

// Keys returns the keys of a map.
func (v *Value) Keys() *Keys { return v.body.keys }

// Get returns the member of a map, or nil if v is no map or lacks the key.
func (v *Value) Get(key string) *Value {
	if v.kind == Map {
		if index := v.body.keys.Find(NewName(key)); index >= 0 {
			return v.body.items[index]
		}
	}
	return nil
}
