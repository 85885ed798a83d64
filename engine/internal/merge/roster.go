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
	seats           []seat[T]
	places          map[string]int32 // of the seats; nil while a scan is faster
	hashes          uint64           // a bit for each name, which spares most scans for a new one
	turns, removals int32
}

type seat[T any] struct {
	hash   uint32 // of the name, so that a scan need not fetch it
	turn   int32  // zero if the member is removed
	name   *value.Key
	member T
}

const (
	longestScan = 32
	leastGrowth = 12 // a map that one layer adds to is likely to grow with the next too
)

// NewRoster returns an empty roster with room for capacity members.
func NewRoster[T any](capacity int) *Roster[T] {
	return &Roster[T]{seats: make([]seat[T], 0, capacity)}
}

func (r *Roster[T]) seat(name value.Name) *seat[T] {
	if r.hashes&bitOf(name) == 0 {
		return nil
	}
	if r.places != nil {
		if place, found := r.places[name.Text()]; found {
			return &r.seats[place]
		}
		return nil
	}
	for i := range r.seats {
		if s := &r.seats[i]; s.hash == name.Hash() && s.name.Text() == name.Text() {
			return s
		}
	}
	return nil
}

func bitOf(name value.Name) uint64 { return 1 << (name.Hash() % 64) }

// Find returns a member, or nil. The pointer is good until the next Add.
func (r *Roster[T]) Find(name value.Name) *T {
	if s := r.seat(name); s != nil && s.turn > 0 {
		return &s.member
	}
	return nil
}

// Add appends a member that Find does not find.
func (r *Roster[T]) Add(name *value.Key, member T) {
	r.turns++
	r.hashes |= bitOf(name.Name)
	added := seat[T]{name.Hash(), r.turns, PlainKey(name), member}
	if r.removals > 0 {
		if s := r.seat(name.Name); s != nil {
			*s = added
			return
		}
	}
	if len(r.seats) == cap(r.seats) {
		r.seats = slices.Grow(r.seats, leastGrowth)
	}
	if r.seats = append(r.seats, added); len(r.seats) > longestScan {
		if r.places == nil {
			r.places = make(map[string]int32, cap(r.seats))
		}
		for place := len(r.places); place < len(r.seats); place++ {
			r.places[r.seats[place].name.Text()] = int32(place)
		}
	}
}

// Remove removes a member that Find finds.
func (r *Roster[T]) Remove(name value.Name) {
	r.seat(name).turn = 0
	r.removals++
}

// Len returns the number of members.
func (r *Roster[T]) Len() int { return int(r.turns - r.removals) }

// All yields the members in order.
func (r *Roster[T]) All() iter.Seq2[*value.Key, *T] {
	return func(yield func(*value.Key, *T) bool) {
		order := r.order()
		for place := range r.seats {
			if order != nil {
				place = order[place]
			}
			if s := &r.seats[place]; s.turn > 0 && !yield(s.name, &s.member) {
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
