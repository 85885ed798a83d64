package merge

import (
	"slices"
	"strings"

	"ferroclass/engine/internal/value"
)

func (r *Rules) editsLists() bool { return len(r.ListKeys) > 0 || r.Knockout != "" }

// Prepare returns a file's map with each key whose list has a knockout or a marker
// as a stack, so that it is folded even if nothing merges with it. What lies under
// a ~key, or comes through a reference, is not prepared and so stays as it is.
func (r *Rules) Prepare(m *value.Value) *value.Value {
	if !r.editsLists() {
		return m
	}
	return r.prepared(m, map[*value.Value]*value.Value{})
}

// prepared remembers its results, since aliases share values.
func (r *Rules) prepared(v *value.Value, known map[*value.Value]*value.Value) *value.Value {
	if len(v.Items()) == 0 {
		return v
	}
	if known[v] != nil {
		return known[v]
	}
	items := slices.Clone(v.Items())
	for i, item := range items {
		if v.Kind() == value.List {
			items[i] = r.prepared(item, known)
			continue
		}
		key := v.Keys().List()[i]
		if _, marks := r.StripMarks(key.Text()); marks&Override != 0 {
			continue
		}
		items[i] = r.prepared(item, known)
		if item.Kind() == value.List && slices.ContainsFunc(item.Items(), r.isEdit) {
			items[i] = alone(Layer{Key: key, Value: items[i], edits: true})
		}
	}
	known[v] = v
	if !slices.Equal(items, v.Items()) {
		known[v] = v.WithItems(items)
	}
	return known[v]
}

func (r *Rules) isEdit(item *value.Value) bool { return r.isKnockout(item) || r.isDeletion(item) }

// isKnockout goes by the text as written, so a value that a reference brings is never one.
func (r *Rules) isKnockout(item *value.Value) bool {
	return r.Knockout != "" && (item.Kind() == value.String || item.Kind() == value.Deferred) &&
		len(item.Text()) > len(r.Knockout) && strings.HasPrefix(item.Text(), r.Knockout)
}

func (r *Rules) isDeletion(item *value.Value) bool {
	return hasMarker(item) && slices.ContainsFunc(r.ListKeys, func(key string) bool { return item.Get(key) != nil })
}

// marked returns the stack of a member whose key has marks.
func marked(key *value.Key, item *value.Value, marks Marks) *value.Value {
	layer := Layer{Key: key, Value: item, Marks: marks}
	if prepared, isStack := item.Payload().(*Stack); isStack && prepared.layers[0].edits {
		layer.Value, layer.edits = prepared.layers[0].Value, true
	}
	return alone(layer)
}

func alone(layer Layer) *value.Value { return (&Stack{layers: []Layer{layer}}).seal() }
