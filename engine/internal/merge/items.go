package merge

import (
	"slices"

	"ferroclass/engine/internal/value"
)

// ID returns the name that an item of a list has under a key, given that member's value.
// It is nil unless the member is a scalar other than null. Ids compare as text.
func ID(member *value.Value) *value.Key {
	if !IsID(member) {
		return nil
	}
	return value.TextKey(member.Text(), member.Pos())
}

// IsID reports whether ID gives a name.
func IsID(member *value.Value) bool {
	return member != nil && member.Kind() != value.Null && !member.Kind().IsContainer()
}

// Repeats calls found with the places of each id that an earlier one repeats. It passes over nil.
func Repeats(ids []*value.Key, found func(first, again int)) {
	seen, places := value.NewKeys(len(ids)), make([]int, 0, len(ids))
	for i, id := range ids {
		if id == nil {
			continue
		}
		if place, isNew := seen.Add(id); isNew {
			places = append(places, i)
		} else {
			found(places[place], i)
		}
	}
}

// IsMarker reports whether a key is one of those that mark an item for deletion.
func IsMarker(key *value.Key) bool { return key.Text() == "_delete" || key.Text() == "__delete__" }

func hasMarker(item *value.Value) bool {
	return item.Kind() == value.Map && slices.ContainsFunc(item.Keys().List(), IsMarker)
}

// Unmark returns an item without its markers, and whether one of them is true.
func Unmark(item *value.Value) (bare *value.Value, isMarked bool) {
	if !hasMarker(item) {
		return item, false
	}
	members := slices.Clone(item.Items())
	for i, key := range item.Keys().List() {
		if IsMarker(key) {
			isMarked, members[i] = isMarked || members[i].IsTrue(), nil
		}
	}
	return item.Keeping(members), isMarked
}

// ItemEffect is the table for an item of a list that merges by id.
func ItemEffect(isInherited, isMarked bool) Effect {
	switch {
	case isInherited && isMarked:
		return Deletes
	case isInherited:
		return Merges
	case isMarked:
		return Ignores
	}
	return Sets
}

// PlainKey returns a key as text without a meaning, so that 8 and '8' are one key.
func PlainKey(key *value.Key) *value.Key {
	if key.IsUnopened() {
		return value.TextKey(key.Text(), key.Pos())
	}
	return key
}
