package resolve

import "ferroclass/engine/internal/value"

// arena hands out cells from memory that the next node uses again. No result
// points at a cell.
type arena struct {
	cells slab[cell]
	slots slab[*cell]
}

func (a *arena) newCell(source *value.Value) *cell {
	c := &a.cells.take(1)[0]
	c.source = source
	return c
}

func (a *arena) reset() {
	a.cells.reset()
	a.slots.reset()
}

// slab keeps only its newest chunk. Chunks double, so it soon holds a whole node.
type slab[T any] struct{ chunk []T }

const smallestChunk, largestChunk = 128, 1 << 15

func (s *slab[T]) take(count int) []T {
	if count > largestChunk {
		return make([]T, count)
	}
	if len(s.chunk)+count > cap(s.chunk) {
		s.chunk = make([]T, 0, max(min(2*cap(s.chunk), largestChunk), smallestChunk, count))
	}
	start := len(s.chunk)
	s.chunk = s.chunk[:start+count]
	return s.chunk[start:]
}

func (s *slab[T]) reset() {
	clear(s.chunk)
	s.chunk = s.chunk[:0]
}
