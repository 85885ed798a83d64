package merge

import (
	"cmp"
	"maps"
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// idIndex finds the items of an editedList by one key.
type idIndex struct {
	places   *Roster[int]
	read     int         // how many items it knows; it stops at one without the key
	repeated *diag.Fault // the first id that two of them have
}

// mergeByID merges a list by the first key that all its items and all inherited ones have, if there is one.
func (l *editedList) mergeByID(items []*value.Value) bool {
	if l.count == 0 || len(items) == 0 {
		return false
	}
	for _, key := range l.ListKeys {
		lacksKey := func(item *value.Value) bool { return item.Kind() != value.Deferred && item.Get(key) == nil }
		if slices.ContainsFunc(items, lacksKey) || !l.catchUp(key) {
			continue
		}
		if ids := l.ids(items, key); ids != nil {
			l.match(items, ids, key)
			return true
		}
	}
	return false
}

// ids returns nil if an item has none.
func (l *editedList) ids(items []*value.Value, key string) []*value.Key {
	ids := make([]*value.Key, len(items))
	for i := range items {
		if ids[i] = l.id(items[i:i+1], key); ids[i] == nil {
			return nil
		}
	}
	return ids
}

// id returns the id that the last of an item's layers gives it, or nil.
func (l *editedList) id(layers []*value.Value, key string) *value.Key {
	for _, layer := range slices.Backward(layers) {
		if member := l.follow(layer).Get(key); member != nil {
			if id := l.follow(member); IsID(id) {
				return value.TextKey(id.Text(), member.Pos())
			}
			break
		}
	}
	return nil
}

// catchUp indexes the inherited items, and reports whether all have the key.
func (l *editedList) catchUp(key string) bool {
	if l.byID[key] == nil {
		l.byID[key] = &idIndex{places: NewRoster[int](l.count)}
	}
	for index := l.byID[key]; index.read < len(l.items); index.read++ {
		if l.items[index.read] == nil {
			continue
		}
		id := l.id(l.items[index.read], key)
		if id == nil {
			return false
		}
		if first := index.places.Find(id.Name); first == nil {
			index.places.Add(id, index.read)
		} else if index.repeated == nil {
			index.repeated = repeatedID(key, l.items[*first][0].Pos(), id)
		}
	}
	return true
}

func (l *editedList) match(items []*value.Value, ids []*value.Key, key string) {
	index := l.byID[key]
	l.fault = cmp.Or(l.fault, index.repeated)
	Repeats(ids, func(first, again int) { l.fault = cmp.Or(l.fault, repeatedID(key, ids[first].Pos(), ids[again])) })
	for i, id := range ids {
		place := index.places.Find(id.Name)
		bare, isMarked := l.unmark(items[i])
		switch ItemEffect(place != nil, isMarked) {
		case Sets:
			l.add(bare)
		case Merges:
			l.items[*place] = append(l.items[*place], bare)
		case Deletes:
			l.remove(*place)
			index.places.Remove(id.Name)
		default:
		}
	}
	// The items may have other values under the other keys now.
	maps.DeleteFunc(l.byID, func(other string, _ *idIndex) bool { return other != key })
}

func repeatedID(key string, first diag.Pos, again *value.Key) *diag.Fault {
	return diag.New(diag.Conflict, again.Pos(), "cannot merge the list by %s: two of its items have the same", key).
		Note(first, "the first is")
}
