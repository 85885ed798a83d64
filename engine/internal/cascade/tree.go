package cascade

import (
	"iter"
	"strconv"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/discover"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/value"
)

// node is a value of the result so far, and who wrote it last. What one source
// wrote alone stays one shared value; it is opened when another merges into it.
type node struct {
	value   *value.Value // once opened, only its kind counts
	source  *discover.Source
	pos     diag.Pos // of the key or item
	members *merge.Roster[node]
}

// countIDs returns how many items of a list have an id.
func countIDs(list *value.Value) (count int) {
	for _, item := range list.Items() {
		if merge.IsID(item.Get(idKey)) {
			count++
		}
	}
	return count
}

// hasMembers reports whether paths go on below v: it is a map, or a list whose items all have ids.
func hasMembers(v *value.Value) bool {
	return v.Kind() == value.Map || v.Kind() == value.List && countIDs(v) == len(v.Items())
}

func isMixed(v *value.Value) bool { return v.Kind() == value.List && countIDs(v) > 0 && !hasMembers(v) }

// member returns the name of a member of a map or list, and where it is written.
// An item without an id goes by its index.
func member(parent *value.Value, index int) (name *value.Key, pos diag.Pos) {
	if parent.Kind() == value.Map {
		key := parent.Keys().List()[index]
		return key, key.Pos()
	}
	item := parent.Items()[index]
	if id := merge.ID(item.Get(idKey)); id != nil {
		return id, item.Pos()
	}
	return value.TextKey(strconv.Itoa(index), item.Pos()), item.Pos()
}

func (n *node) hasMembers() bool { return n.members != nil || hasMembers(n.value) }

// children yields the members, if paths go on below the node.
func (n *node) children() iter.Seq2[*value.Key, *node] {
	if n.members != nil {
		return n.members.All()
	}
	return func(yield func(*value.Key, *node) bool) {
		if !hasMembers(n.value) {
			return
		}
		var child node
		for i, item := range n.value.Items() {
			name, pos := member(n.value, i)
			if child = (node{value: item, source: n.source, pos: pos}); !yield(name, &child) {
				return
			}
		}
	}
}

// isLeaf reports whether the node has no children.
func (n *node) isLeaf() bool {
	if n.members != nil {
		return n.members.Len() == 0
	}
	return len(n.value.Items()) == 0 || !hasMembers(n.value)
}

// open makes the members of a node ready to be edited.
func (c *Cascade) open(n *node, later *value.Value) {
	if n.members != nil {
		return
	}
	members := merge.NewRoster[node](max(len(n.value.Items()), len(later.Items())))
	for name, child := range n.children() {
		members.Add(name, *child)
	}
	n.members = members
	c.spend(&c.opened, len(n.value.Items())*provenanceValues, 0, later.Pos())
}

// finish returns the node as a value. A nil node gives nil.
func (n *node) finish() *value.Value {
	switch {
	case n == nil:
		return nil
	case n.members == nil:
		return n.value
	}
	keys, items := make([]*value.Key, 0, n.members.Len()), make([]*value.Value, 0, n.members.Len())
	for key, child := range n.members.All() {
		keys, items = append(keys, key), append(items, child.finish())
	}
	if n.value.Kind() == value.Map {
		return value.NewMap(value.DistinctKeys(keys), items, n.pos)
	}
	return value.NewList(items, n.pos)
}
