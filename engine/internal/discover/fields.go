package discover

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/value"
)

// shown returns a name from a file as a message may quote it.
func shown(name string) string { return diag.Clip(redact.Text(name)) }

// field returns a member of a map, or nil if it is absent or null.
func field(m *value.Value, key string) *value.Value {
	if member := m.Get(key); member != nil && member.Kind() != value.Null {
		return member
	}
	return nil
}

// section returns a member that is a map, or an empty one.
func (f *finder) section(m *value.Value, key string) *value.Value {
	member := field(m, key)
	if member != nil && member.Kind() == value.Map {
		return member
	}
	if member != nil {
		f.fail(member.Pos(), "%s must be a map, not %s", key, member.Kind())
	}
	return value.EmptyMap
}

// list returns the entries of a member. A lone scalar is a list of one.
func (f *finder) list(m *value.Value, key string) []*value.Value {
	switch member := field(m, key); {
	case member == nil:
		return nil
	case member.Kind() == value.Map:
		f.fail(member.Pos(), "%s must be a list, not a map", key)
		return nil
	case member.Kind() == value.List:
		return member.Items()
	default:
		return []*value.Value{member}
	}
}

// text returns a scalar member as text as written, or nil.
func (f *finder) text(m *value.Value, key string) *value.Value {
	member := field(m, key)
	if member != nil && member.Kind().IsContainer() {
		f.fail(member.Pos(), "%s must be text, not %s", key, member.Kind())
		return nil
	}
	return asWritten(member)
}

// asWritten returns a scalar as text, so that 1.10 stays 1.10. Anything else gives nil.
func asWritten(v *value.Value) *value.Value {
	if v == nil || v.Kind() == value.Null || v.Kind().IsContainer() {
		return nil
	}
	return value.NewString(v.Written(), v.Pos())
}

// nameOf returns the name of an entry that is NAME or {key: NAME}, or nil.
func nameOf(entry *value.Value, key string) *value.Value {
	if entry.Kind() == value.Map {
		return asWritten(entry.Get(key))
	}
	return asWritten(entry)
}

// entry is an entry of a list, and the name that it is or has.
type entry struct{ name, written *value.Value }

// entries reads a list whose entries are NAME or {key: NAME, ...}.
func (f *finder) entries(m *value.Value, list, key string) []entry {
	var all []entry
	for _, written := range f.list(m, list) {
		if name := nameOf(written, key); name != nil && name.Text() != "" {
			all = append(all, entry{name, written})
		} else {
			f.fail(written.Pos(), "an entry of %s must be text, or a map with the key %s", list, key)
		}
	}
	return all
}

// ids reads a list of ids.
func (f *finder) ids(m *value.Value, list string) []*value.Value {
	var ids []*value.Value
	for _, e := range f.entries(m, list, "id") {
		ids = append(ids, e.name)
	}
	return ids
}

// withID returns the first map in a list that has an id, or nil.
func (f *finder) withID(m *value.Value, list string, id *value.Value) *value.Value {
	for _, item := range f.list(m, list) {
		if own := asWritten(item.Get("id")); own != nil && own.Text() == id.Text() {
			return item
		}
	}
	return nil
}
