package value

import (
	"hash/maphash"
	"iter"
	"math/bits"
	"slices"

	"ferroclass/engine/internal/diag"
)

var seed = maphash.MakeSeed()

// Name is the text of a key or of a segment of a path, hashed once for all lookups.
type Name struct {
	text string
	hash uint32
}

// NewName hashes text.
func NewName(text string) Name { return Name{text, uint32(maphash.String(seed, text))} }

// Text returns the name. For a key that is not a String, it is the Text of that scalar.
func (n Name) Text() string { return n.text }

// Hash is the same for equal names within one process.
func (n Name) Hash() uint32 { return n.hash }

// Key is a key of a map, with the place where it was written.
type Key struct {
	Name
	kind   Kind
	flags  Flags
	traits Traits
	pos    diag.Pos
}

// NewKey returns a key made from a scalar's kind and Text. It is marked if it
// starts with a character that merging reads.
func NewKey(kind Kind, text string, marked bool, pos diag.Pos) *Key {
	key := &Key{Name: NewName(text), kind: kind, traits: traitsOf(text), pos: pos}
	if marked {
		key.flags = Unopened
	}
	if kind != String {
		key.flags = Unopened | BeyondJSON
	}
	return key
}

// TextKey returns an ordinary key.
func TextKey(text string, pos diag.Pos) *Key { return NewKey(String, text, false, pos) }

// Kind returns the type of the key.
func (k *Key) Kind() Kind { return k.kind }

// Pos returns where the key was written.
func (k *Key) Pos() diag.Pos { return k.pos }

// Traits describes the key's text.
func (k *Key) Traits() Traits { return k.traits }

// IsUnopened reports whether the key has a mark or is not text.
func (k *Key) IsUnopened() bool { return k.flags&Unopened != 0 }

// Keys is an ordered set of keys. It is filled by Add, and must not change once a map has it.
type Keys struct {
	list  []*Key
	index []int32 // open addressing; a place in list plus one. Nil while a scan is faster.
	size  int
	flags Flags
}

const longestScan = 8

// NewKeys returns an empty set with room for capacity keys.
func NewKeys(capacity int) *Keys {
	keys := &Keys{list: make([]*Key, 0, capacity)}
	keys.reindex(capacity)
	return keys
}

// TextKeys returns the set of the given distinct texts.
func TextKeys(texts ...string) *Keys {
	keys := NewKeys(len(texts))
	for _, text := range texts {
		keys.Add(TextKey(text, diag.Pos{}))
	}
	return keys
}

// DistinctKeys returns the set of keys that are known to differ, and owns the list.
// It has no index, so it suits a map that is written out and not searched.
func DistinctKeys(list []*Key) *Keys {
	keys := &Keys{list: list}
	for _, key := range list {
		keys.size += len(key.text)
		keys.flags |= key.flags
	}
	return keys
}

// Extended returns a copy with room for extra more keys.
func (k *Keys) Extended(extra int) *Keys {
	twin := *k
	twin.list = append(make([]*Key, 0, len(k.list)+extra), k.list...)
	if k.hasRoomFor(cap(twin.list)) {
		twin.index = slices.Clone(k.index)
	} else {
		twin.reindex(cap(twin.list))
	}
	return &twin
}

// List returns the keys in order. The caller must not change it.
func (k *Keys) List() []*Key { return k.list }

// Texts yields the text of each key.
func (k *Keys) Texts() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, key := range k.list {
			if !yield(key.text) {
				return
			}
		}
	}
}

// Find returns the place of the first key that reads as name, whatever its type, or -1.
func (k *Keys) Find(name Name) int {
	place, _ := k.search(name, anyKind)
	return place
}

// FindKey returns the place of the key with the same type and text, or -1.
func (k *Keys) FindKey(key *Key) int {
	place, _ := k.search(key.Name, key.kind)
	return place
}

// Add appends key unless the set has it, and returns its place.
func (k *Keys) Add(key *Key) (place int, added bool) {
	place, slot := k.search(key.Name, key.kind)
	if place >= 0 {
		return place, false
	}
	k.list = append(k.list, key)
	k.size += len(key.text)
	k.flags |= key.flags
	if !k.hasRoomFor(len(k.list)) {
		k.reindex(2 * len(k.list))
	} else if k.index != nil {
		k.index[slot] = int32(len(k.list))
	}
	return len(k.list) - 1, true
}

// anyKind matches every key in a search; no key is Deferred.
const anyKind = Deferred

// search returns the key's place, or -1 and the free slot of the index where it belongs.
func (k *Keys) search(name Name, kind Kind) (place int, slot uint32) {
	if k.index == nil {
		for place, key := range k.list {
			if key.matches(name, kind) {
				return place, 0
			}
		}
		return -1, 0
	}
	mask := uint32(len(k.index) - 1)
	for slot = name.hash & mask; k.index[slot] != 0; slot = (slot + 1) & mask {
		if place := int(k.index[slot] - 1); k.list[place].matches(name, kind) {
			return place, slot
		}
	}
	return -1, slot
}

func (k *Key) matches(name Name, kind Kind) bool {
	return k.hash == name.hash && k.text == name.text && (k.kind == kind || kind == anyKind)
}

func (k *Keys) hasRoomFor(count int) bool {
	return count <= longestScan || 3*count <= 2*len(k.index)
}

func (k *Keys) reindex(capacity int) {
	if capacity <= longestScan {
		return
	}
	k.index = make([]int32, 1<<bits.Len(uint(capacity+capacity/2)))
	clear(k.index) // reading a new page first would fault twice
	mask := uint32(len(k.index) - 1)
	for place, key := range k.list {
		slot := key.hash & mask
		for k.index[slot] != 0 {
			slot = (slot + 1) & mask
		}
		k.index[slot] = int32(place + 1)
	}
}
