package cascade

import (
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/discover"
	"ferroclass/engine/internal/explain"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/spell"
	"ferroclass/engine/internal/value"
)

// history watches the merge for the writes to one path.
type history struct {
	path   []string
	layers []explain.Layer
}

// Explain merges the sources and returns the history of a path, without secrets.
func (c *Cascade) Explain(path string) (*explain.Record, []*diag.Fault) {
	c.history = &history{path: discover.Paths.SplitPath(path).Texts()}
	if faults := c.compose(); faults != nil {
		return nil, faults
	}
	record := &explain.Record{Path: path, Layers: c.history.layers}
	switch reached, rest := (spot{c.root.finish(), c.policy.Top(), diag.Pos{}}).follow(c.history.path); {
	case len(rest) == 0:
		record.Value = reached.shown()
	case len(record.Layers) == 0:
		return nil, []*diag.Fault{unknownPath(c.history.path, rest, reached.value)}
	}
	return record, nil
}

func unknownPath(path, rest []string, parent *value.Value) *diag.Fault {
	fault := diag.New(diag.UnknownKey, diag.Pos{}, "no source sets %s", diag.Clip(discover.Paths.JoinPath(path)))
	var names []string
	for name := range (&node{value: parent}).children() {
		names = append(names, name.Text())
	}
	if near, found := spell.Nearest(rest[0], slices.Values(names)); found {
		corrected := slices.Concat(path[:len(path)-len(rest)], []string{near}, rest[1:])
		fault.Note(diag.Pos{}, "did you mean %s?", diag.Clip(discover.Paths.JoinPath(corrected)))
	}
	return fault
}

// note is told of each write before it takes effect.
func (h *history) note(c *Cascade, old *node, w write, fresh *value.Value, effect merge.Effect) {
	if len(c.path) > len(h.path) ||
		!slices.EqualFunc(c.path, h.path[:len(c.path)], func(s segment, name string) bool { return s.name == name }) {
		return
	}
	written, below := spot{w.written, c.path.scope(c.policy), w.pos}, h.path[len(c.path):]
	layer := explain.Layer{Name: c.source.Layer.String(), Effect: explain.EffectOf(effect)}
	if len(below) > 0 {
		if effect == merge.Merges { // the merge goes on to the path, if the source has it
			return
		}
		inner, rest := written.follow(below)
		switch had, has := holds(old.finish(), below), holds(fresh, below); {
		case has && !had:
			written, layer.Effect = inner, explain.Set
		case has:
			written = inner
		case had:
			layer.Above = c.path.String()
		case len(rest) == 0:
			written, layer.Effect = inner, explain.Ignored
		default:
			return
		}
	}
	layer.Pos, layer.Written = written.pos, written.shown()
	h.add(layer)
}

func (h *history) add(layer explain.Layer) {
	if layer.Effect == explain.Replaced || layer.Effect == explain.Deleted {
		for i := len(h.layers) - 1; i >= 0 && h.layers[i].DiscardedBy == 0; i-- {
			h.layers[i].DiscardedBy = len(h.layers) + 1
		}
	}
	h.layers = append(h.layers, layer)
}

// spot is a value, its place in the tree, and the place of its key.
type spot struct {
	value *value.Value
	scope redact.Scope
	pos   diag.Pos
}

// shown leaves a null as it is, which says that it deletes.
func (s spot) shown() *value.Value {
	if s.value.Kind() == value.Null {
		return s.value
	}
	return s.scope.Value(s.value)
}

// follow goes down a path as far as it leads, and returns what is left of it.
func (s spot) follow(path []string) (reached spot, rest []string) {
	if len(path) == 0 || !hasMembers(s.value) {
		return s, path
	}
	for i, item := range s.value.Items() {
		if name, pos := member(s.value, i); name.Text() == path[0] {
			return spot{item, s.scope.Member(s.value, i), pos}.follow(path[1:])
		}
	}
	return s, path
}

func holds(v *value.Value, path []string) bool {
	if v == nil {
		return false
	}
	_, rest := spot{value: v}.follow(path)
	return len(rest) == 0
}
