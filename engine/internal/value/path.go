package value

import "strconv"

// Find returns the place of the member that a segment of a path names, or -1. A negative index counts from the end of a list.
func (v *Value) Find(segment Name) int {
	switch v.kind {
	case Map:
		return v.Keys().Find(segment)
	case List:
		count := len(v.Items())
		if index, err := strconv.Atoi(segment.text); err == nil && -count <= index && index < count {
			return (index + count) % count
		}
	default:
	}
	return -1
}

// Segment is the reverse of Find: it returns the key of a map's member, or the index of an item.
func (v *Value) Segment(place int) string {
	if v.kind == Map {
		return v.Keys().List()[place].text
	}
	return strconv.Itoa(place)
}

// Follow goes down a path in a finished value as far as it leads. It returns the last value and how many segments it took.
func (v *Value) Follow(path []Name) (found *Value, reached int) {
	for i, segment := range path {
		place := v.Find(segment)
		if place < 0 {
			return v, i
		}
		v = v.Items()[place]
	}
	return v, len(path)
}
