package cascade

import (
	"iter"
	"slices"
	"strconv"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/discover"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/value"
)

// node is a value of the result so far, and who wrote it last. What one source
// wrote alone stays one shared value; it is opened when another merges into it.
type node struct {
	value    *value.Value // once opened, only its kind counts
	source   *discover.Source
	pos      diag.Pos // of the key or item
	members  *merge.Roster[node]
	isScalar bool // so that isLeaf need not fetch the value from memory
}

func newNode(v *value.Value, source *discover.Source, pos diag.Pos) node {
	return node{value: v, source: source, pos: pos, isScalar: !v.Kind().IsContainer()}
}

var idKey = value.TextKey("id", diag.Pos{})

// idOf returns an item's member id, or nil.
func idOf(item *value.Value) *value.Value {
	if item.Kind() != value.Map {
		return nil
	}
	return item.Member(idKey, 0)
}

func hasID(item *value.Value) bool { return merge.IsID(idOf(item)) }

func lacksID(item *value.Value) bool { return !hasID(item) }

// hasMembers reports whether paths go on below v: it is a map, or a list whose items all have ids.
func hasMembers(v *value.Value) bool {
	return v.Kind() == value.Map || v.Kind() == value.List && !slices.ContainsFunc(v.Items(), lacksID)
}

func isMixed(v *value.Value) bool {
	return v.Kind() == value.List && slices.ContainsFunc(v.Items(), hasID) && !hasMembers(v)
}

// member returns the name of a member of a map or list, and where it is written.
// An item without an id goes by its index.
func member(parent *value.Value, index int) (name *value.Key, pos diag.Pos) {
	if parent.Kind() == value.Map {
		key := parent.Keys().List()[index]
		return key, key.Pos()
	}
	item := parent.Items()[index]
	if id := merge.ID(idOf(item)); id != nil {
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
			if child = newNode(item, n.source, pos); !yield(name, &child) {
				return
			}
		}
	}
}

// isLeaf reports whether the node has no children.
func (n *node) isLeaf() bool {
	if n.isScalar {
		return true
	}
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
		members.Add(c.shared(name), *child)
	}
	n.members = members
	c.spend(&c.opened, len(n.value.Items())*provenanceValues, 0, later.Pos())
}

// shared returns a recent key of the same text, if there is one. The items of a long
// list repeat a few keys, and each later pass is faster for finding them in the cache.
func (c *Cascade) shared(key *value.Key) *value.Key {
	slot := &c.recentKeys[key.Hash()%uint32(len(c.recentKeys))]
	if *slot == nil || (*slot).Name != key.Name {
		*slot = key
	}
	return *slot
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
