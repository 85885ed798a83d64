package merge

import (
	"slices"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// listLayer is one list of a run, where later lists may edit earlier ones.
type listLayer struct {
	list  *value.Value // the first may be a scalar, which becomes an item
	edits bool         // its knockouts and markers count
	step  *Step
}

// editedList is a list in the making. Its indexes catch up with the items when
// they are asked, so a reference is followed only if an edit depends on it.
type editedList struct {
	*Rules
	follower Follower
	fault    *diag.Fault

	items [][]*value.Value // the layers of each item; none if it is removed
	count int

	byID      map[string]*idIndex // by the key that holds the id
	byText    map[string][]int
	textsRead int
}

// editLists joins lists like joinLists, but merges items by id and carries out knockouts.
func (r *Rules) editLists(layers []listLayer, follower Follower) (*value.Value, *diag.Fault) {
	l := editedList{Rules: r, follower: follower, byID: map[string]*idIndex{}, byText: map[string][]int{}}
	for _, layer := range layers {
		items := layer.list.Items()
		if layer.list.Kind() != value.List {
			items = []*value.Value{layer.list}
		}
		if fault := value.CheckAmount(len(l.items)+len(items), 0, layer.list.Pos()); fault != nil {
			return nil, fault
		}
		inherits, isEdited := l.count > 0, l.mergeByID(items)
		if !isEdited {
			isEdited = l.append(items, layer.edits)
		}
		if l.fault != nil {
			return nil, l.fault
		}
		if isEdited && inherits {
			layer.step.note(Merges, layer.list)
		}
	}
	return l.list(layers[len(layers)-1].list.Pos()), nil
}

func (l *editedList) list(pos diag.Pos) *value.Value {
	items := make([]*value.Value, 0, l.count)
	for _, layers := range l.items {
		if len(layers) == 1 {
			items = append(items, layers[0])
		} else if len(layers) > 1 {
			items = append(items, Pile(layers...))
		}
	}
	return value.NewList(items, pos)
}

func (l *editedList) add(item *value.Value) {
	l.items, l.count = append(l.items, []*value.Value{item}), l.count+1
}

func (l *editedList) remove(place int) {
	if l.items[place] != nil {
		l.items[place], l.count = nil, l.count-1
	}
}

// follow resolves a value by one level. One that fails, or is not there, reads as null.
func (l *editedList) follow(v *value.Value) *value.Value {
	if v != nil && v.Kind() == value.Deferred && l.fault == nil {
		v, l.fault = l.follower.Follow(v)
	}
	if v == nil || l.fault != nil {
		return value.None
	}
	return v
}

// append adds the items of a list that does not merge by id, and reports whether any was a knockout.
func (l *editedList) append(items []*value.Value, edits bool) (knocksOut bool) {
	inherits := l.count > 0
	for _, item := range items {
		switch {
		case edits && l.isKnockout(item):
			l.knockOut(strings.TrimPrefix(l.follow(item).Text(), l.Knockout))
			knocksOut = true
		case edits && l.isDeletion(item):
			if bare, isMarked := l.unmark(item); !isMarked {
				l.add(bare)
			} else if inherits && l.fault == nil {
				l.fault = diag.New(diag.Conflict, item.Pos(), "cannot delete the item: the lists do not merge by %s, "+
					"since not every item is a map with that key", strings.Join(l.ListKeys, " or "))
			}
		default:
			l.add(item)
		}
	}
	return knocksOut
}

func (l *editedList) knockOut(text string) {
	for ; l.textsRead < len(l.items); l.textsRead++ {
		if layers := l.items[l.textsRead]; len(layers) == 1 {
			if item := l.follow(layers[0]); !item.Kind().IsContainer() {
				for _, reading := range slices.Compact([]string{item.Text(), item.Written()}) {
					l.byText[reading] = append(l.byText[reading], l.textsRead)
				}
			}
		}
	}
	for _, place := range l.byText[text] {
		l.remove(place)
	}
	delete(l.byText, text)
}

// unmark is Unmark for an item that may be a reference, as its markers may.
func (l *editedList) unmark(item *value.Value) (bare *value.Value, isMarked bool) {
	head := l.follow(item)
	if !hasMarker(head) {
		return item, false
	}
	members := slices.Clone(head.Items())
	for i, key := range head.Keys().List() {
		if IsMarker(key) {
			members[i] = l.follow(members[i])
		}
	}
	return Unmark(head.WithItems(members))
}
