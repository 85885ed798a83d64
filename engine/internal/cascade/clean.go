package cascade

import (
	"slices"

	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/value"
)

// cleaned returns a value that merges with nothing as the result may hold it:
// without markers, marked items and nulls in maps, and with keys that are text.
// A value that needs no change is shared. Inside a list without ids, the path does not grow.
func (c *Cascade) cleaned(v *value.Value, hasPath bool) *value.Value {
	const worthRemembering = 64 // aliases can repeat a value a million times
	if len(v.Items()) == 0 || c.fault != nil {
		return v
	}
	if v.Count() >= worthRemembering && c.clean[v] != nil {
		return c.clean[v]
	}
	var result *value.Value
	recorded := len(c.conflicts)
	if v.Kind() == value.Map {
		result = c.cleanedMap(v, hasPath)
	} else {
		result = c.cleanedList(v, hasPath)
	}
	if v.Count() >= worthRemembering && len(c.conflicts) == recorded {
		c.clean[v] = result
	}
	return result
}

func (c *Cascade) cleanedMap(m *value.Value, hasPath bool) *value.Value {
	keys := m.Keys().List()
	items := edited{items: m.Items()}
	for i, item := range m.Items() {
		if merge.IsMarker(keys[i]) || item.Kind() == value.Null {
			items.set(i, nil)
		} else {
			items.set(i, c.cleanedMember(item, segment{name: keys[i].Text()}, hasPath))
		}
	}
	if !items.isCopy && !slices.ContainsFunc(keys, (*value.Key).IsUnopened) {
		return m
	}
	members := value.NewMapBuilder(len(keys))
	for i, item := range items.items {
		if item != nil {
			members.Put(merge.PlainKey(keys[i]), item)
		}
	}
	return members.Map(m.Pos())
}

func (c *Cascade) cleanedList(list *value.Value, hasPath bool) *value.Value {
	ids, goesOn := c.distinctIDs(list), hasPath && hasMembers(list)
	items := edited{items: list.Items()}
	for i, item := range list.Items() {
		var at segment
		isNamed := hasPath && ids != nil && ids[i] != nil
		if isNamed {
			at = segment{ids[i].Text(), true}
		}
		if _, isMarked := merge.Unmark(item); isMarked {
			c.within(at, isNamed, func() { c.unknownID(item) })
			items.set(i, nil)
		} else {
			items.set(i, c.cleanedMember(item, at, isNamed && goesOn))
		}
	}
	if !items.isCopy {
		return list
	}
	return list.Keeping(items.items)
}

func (c *Cascade) cleanedMember(v *value.Value, at segment, hasPath bool) (result *value.Value) {
	c.within(at, hasPath, func() { result = c.cleaned(v, hasPath) })
	return result
}

// within runs a job one segment further down, if the path goes there.
func (c *Cascade) within(at segment, hasPath bool, job func()) {
	if hasPath {
		c.enter(at.name, at.isItem)
		defer c.leave()
	}
	job()
}

// distinctIDs returns the id of each item of a list, or nil if none has one.
// It reports an id that is repeated, and leaves it out.
func (c *Cascade) distinctIDs(list *value.Value) []*value.Key {
	if !slices.ContainsFunc(list.Items(), hasID) {
		return nil
	}
	ids := make([]*value.Key, len(list.Items()))
	for i, item := range list.Items() {
		ids[i] = merge.ID(idOf(item))
	}
	merge.Repeats(ids, func(first, again int) {
		c.duplicateID(ids[first], ids[again])
		ids[again] = nil
	})
	return ids
}

// edited is the members of a value, which are copied when the first one changes.
type edited struct {
	items  []*value.Value
	isCopy bool
}

func (e *edited) set(index int, item *value.Value) {
	if item == e.items[index] {
		return
	}
	if !e.isCopy {
		e.items, e.isCopy = slices.Clone(e.items), true
	}
	e.items[index] = item
}
