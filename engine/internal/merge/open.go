package merge

import "ferroclass/engine/internal/value"

// Opener is the payload of a deferred value that may turn out to be an unopened map.
type Opener interface {
	// Opened returns a deferred value that opens the map when it is known.
	Opened() *value.Value
}

// Open reads the marks of a map's keys and turns the keys into text, and does
// the same in the maps under its unmarked keys. Any other value stays as it is.
func (r *Rules) Open(m *value.Value) *value.Value {
	const worthRemembering = 1000
	if m.Is(value.Unopened) && m.Count() > worthRemembering {
		return r.open(m, map[*value.Value]*value.Value{})
	}
	return r.open(m, nil)
}

// open remembers its results in known, if there is one, since aliases share maps.
func (r *Rules) open(m *value.Value, known map[*value.Value]*value.Value) *value.Value {
	if !m.Is(value.Unopened) {
		return m
	}
	if opener, ok := m.Payload().(Opener); ok {
		return opener.Opened()
	}
	if opened := known[m]; opened != nil {
		return opened
	}
	keys := value.NewKeys(len(m.Items()))
	items := make([]*value.Value, 0, len(m.Items()))
	var overlaps []overlap
	for i, key := range m.Keys().List() {
		item := m.Items()[i]
		var marks Marks
		if key.IsUnopened() {
			var text string
			text, marks = r.StripMarks(key.Text())
			key = value.TextKey(text, key.Pos())
		}
		if marks == 0 {
			item = r.open(item, known)
		} else {
			item = marked(key, item, marks)
		}
		if place, isNew := keys.Add(key); isNew {
			items = append(items, item)
		} else {
			overlaps = append(overlaps, overlap{place, Layer{Key: key, Value: item}})
		}
	}
	stackUp(keys, items, overlaps)
	opened := value.NewMap(keys, items, m.Pos())
	if known != nil {
		known[m] = opened
	}
	return opened
}

// StripMarks splits a key into its name and its marks. A key of marks alone is an ordinary name.
func (r *Rules) StripMarks(key string) (name string, marks Marks) {
	for at, char := range key {
		switch char {
		case r.OverrideMark:
			marks |= Override
		case r.ConstantMark:
			marks |= Constant
		default:
			return key[at:], marks
		}
	}
	return key, 0
}
