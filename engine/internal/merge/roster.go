package merge

import (
	"cmp"
	"iter"
	"slices"

	"ferroclass/engine/internal/value"
)

// Roster keeps the members of a map, or the items of a list by id, while later
// layers edit them. Inherited members keep their place. New ones go last, and
// so does one that is set again after it was removed. Names compare as text.
type Roster[T any] struct {
	names           *value.Keys
	seats           []seat[T] // in the order of names
	turns, removals int32
}

type seat[T any] struct {
	member T
	turn   int32 // zero if the member is removed
}

// NewRoster returns an empty roster with room for capacity members.
func NewRoster[T any](capacity int) *Roster[T] {
	return &Roster[T]{names: value.NewKeys(capacity), seats: make([]seat[T], 0, capacity)}
}

// Find returns a member, or nil. The pointer is good until the next Add.
func (r *Roster[T]) Find(name value.Name) *T {
	if place := r.names.Find(name); place >= 0 && r.seats[place].turn > 0 {
		return &r.seats[place].member
	}
	return nil
}

// Add appends a member that Find does not find.
func (r *Roster[T]) Add(name *value.Key, member T) {
	r.turns++
	if place, isNew := r.names.Add(TextKey(name)); isNew {
		r.seats = append(r.seats, seat[T]{member, r.turns})
	} else {
		r.seats[place] = seat[T]{member, r.turns}
	}
}

// Remove removes a member that Find finds.
func (r *Roster[T]) Remove(name value.Name) {
	r.seats[r.names.Find(name)] = seat[T]{}
	r.removals++
}

// Len returns the number of members.
func (r *Roster[T]) Len() int { return int(r.turns - r.removals) }

// Keys returns the names of the members in order. It is good until the next Add.
func (r *Roster[T]) Keys() *value.Keys {
	if r.removals == 0 {
		return r.names
	}
	keys := value.NewKeys(r.Len())
	for name := range r.All() {
		keys.Add(name)
	}
	return keys
}

// All yields the members in order.
func (r *Roster[T]) All() iter.Seq2[*value.Key, *T] {
	return func(yield func(*value.Key, *T) bool) {
		order := r.order()
		for place := range r.seats {
			if order != nil {
				place = order[place]
			}
			if r.seats[place].turn > 0 && !yield(r.names.List()[place], &r.seats[place].member) {
				return
			}
		}
	}
}

// order returns the places of the seats by turn, or nil if they are in order.
func (r *Roster[T]) order() []int {
	if int(r.turns) == len(r.seats) {
		return nil
	}
	order := make([]int, len(r.seats))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(r.seats[a].turn, r.seats[b].turn) })
	return order
}

// TextKey returns a key as text without a meaning, so that 8 and '8' are one key.
func TextKey(key *value.Key) *value.Key {
	if key.IsUnopened() {
		return value.TextKey(key.Text(), key.Pos())
	}
	return key
}
