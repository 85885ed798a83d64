package encode

import (
	"io"
	"sync"

	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/value"
)

// batchWeight is about how many bytes go into one write: few enough to stay in a core's cache.
const batchWeight = 256 << 10

func weight(v *value.Value) int { return v.Size() + 16*v.Count() }

// piece appends a part of the output.
type piece func(out []byte) []byte

// plan cuts the output into batches that can be encoded independently.
type plan struct {
	format  Format
	syntax  syntax
	batches [][]piece
	weights []int // of each batch
}

func (p *plan) add(weight int, part piece) {
	if len(p.batches) == 0 || p.weights[len(p.batches)-1] >= batchWeight {
		p.batches, p.weights = append(p.batches, nil), append(p.weights, 0)
	}
	last := &p.batches[len(p.batches)-1]
	*last = append(*last, part)
	p.weights[len(p.batches)-1] += weight
}

func (p *plan) split(v *value.Value, depth int) {
	switch {
	case !isLarge(v):
		p.add(weight(v), func(out []byte) []byte { return p.syntax.value(out, v, depth) })
	case v.Kind() == value.List:
		p.splitList(v, depth)
	default:
		p.splitMap(p.format.ordered(v), depth)
	}
}

// splitList keeps each item whole, since in YAML its layout depends on the dash before it.
func (p *plan) splitList(list *value.Value, depth int) {
	items := list.Items()
	for next := 0; next < len(items); {
		first, total := next, 0
		for ; next < len(items) && total < batchWeight; next++ {
			total += weight(items[next])
		}
		end := next
		p.add(total, func(out []byte) []byte { return p.syntax.items(out, list, first, end, depth) })
	}
}

func (p *plan) splitMap(m *value.Value, depth int) {
	items := m.Items()
	for next := 0; next < len(items); {
		first, total := next, 0
		for ; next < len(items) && total < batchWeight && !isLarge(items[next]); next++ {
			total += weight(items[next])
		}
		if end := next; end > first {
			p.add(total, func(out []byte) []byte {
				for i := first; i < end; i++ {
					out = p.syntax.value(p.syntax.key(out, m, i, depth), items[i], depth+1)
				}
				return out
			})
			continue
		}
		p.add(0, func(out []byte) []byte { return p.syntax.key(out, m, first, depth) })
		p.split(items[first], depth+1)
		next++
	}
	p.add(0, func(out []byte) []byte { return p.syntax.endMap(out, m, depth) })
}

func isLarge(v *value.Value) bool { return v.Kind().IsContainer() && weight(v) > batchWeight }

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Write writes v as a whole document. A large one is encoded on all cores and
// never held in memory at once; the bytes are the same on any number of cores.
func Write(w io.Writer, v *value.Value, format Format) error {
	p := plan{format: format, syntax: format.syntax()}
	p.split(v, 0)
	p.add(0, func(out []byte) []byte { return append(out, p.syntax.ending()...) })

	// Each batch waits for its turn, and passes on the first error.
	turns := make([]chan error, len(p.batches)+1)
	for i := range turns {
		turns[i] = make(chan error, 1)
	}
	turns[0] <- nil
	parallel.Each(len(p.batches), func(i int) {
		defer close(turns[i+1]) // so that a panic leaves nobody waiting
		buffer := buffers.Get().(*[]byte)
		defer buffers.Put(buffer)
		out := (*buffer)[:0]
		if room := max(min(weight(v), 2*batchWeight), p.weights[i]) * 2; cap(out) < room {
			out = make([]byte, 0, room)
		}
		for _, part := range p.batches[i] {
			out = part(out)
		}
		*buffer = out
		err := <-turns[i]
		if err == nil {
			_, err = w.Write(out)
		}
		turns[i+1] <- err
	})
	return <-turns[len(p.batches)]
}
