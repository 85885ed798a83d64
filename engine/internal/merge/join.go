package merge

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// joinLists appends lists. The first may be a scalar, which becomes an item.
func joinLists(lists []*value.Value) (*value.Value, *diag.Fault) {
	pos := lists[len(lists)-1].Pos()
	total := 1
	for _, list := range lists {
		total += len(list.Items())
	}
	if fault := value.CheckAmount(total, 0, pos); fault != nil {
		return nil, fault
	}
	items := make([]*value.Value, 0, total)
	if lists[0].Kind() != value.List {
		items = append(items, lists[0])
	}
	for _, list := range lists {
		items = append(items, list.Items()...)
	}
	return value.NewList(items, pos), nil
}

// joinMaps lays maps over each other. A member that only one of them has is
// shared as it is; any other becomes a stack. It may change the slice.
func (r *Rules) joinMaps(maps []*value.Value) *value.Value {
	added := 0
	for i, m := range maps {
		maps[i] = r.Open(m)
		added += len(maps[i].Items())
	}
	first := maps[0]
	added -= len(first.Items())
	keys, sharesKeys := first.Keys(), true
	items := first.Items()
	var overlapRoom [64]overlap
	overlaps := overlapRoom[:0]
	for _, m := range maps[1:] {
		members := m.Items()
		for i, key := range m.Keys().List() {
			if sharesKeys && keys.FindKey(key) < 0 {
				keys, sharesKeys = keys.Extended(added), false
				items = append(make([]*value.Value, 0, len(items)+added), items...)
			}
			added--
			if place, isNew := keys.Add(key); isNew {
				items = append(items, members[i])
			} else {
				overlaps = append(overlaps, overlap{place, Layer{Key: key, Value: members[i]}})
			}
		}
	}
	if sharesKeys {
		items = append([]*value.Value(nil), items...)
	}
	stackUp(keys, items, overlaps)
	joined := value.NewMap(keys, items, maps[len(maps)-1].Pos())
	if r.NullDeletes {
		return returnedLast(joined, maps)
	}
	return joined
}

// overlap is a further layer for the member at a place.
type overlap struct {
	place int
	layer Layer
}

// stackUp replaces each of the items that has overlaps by the stack of itself and them.
func stackUp(keys *value.Keys, items []*value.Value, overlaps []overlap) {
	if len(overlaps) == 0 {
		return
	}
	type tally struct{ layers, stack int32 }
	var tallyRoom [64]tally
	tallies := append(tallyRoom[:0], make([]tally, len(items))...)
	count := int32(0)
	for _, o := range overlaps {
		if tallies[o.place].layers == 0 {
			tallies[o.place] = tally{layers: 1, stack: count}
			count++
		}
		tallies[o.place].layers++
	}
	stacks, room := make([]Stack, count), make([]Layer, len(overlaps)+int(count))
	// Each stack is written before it is read: reading a new page first would fault twice.
	for place, t := range tallies {
		if t.layers > 0 {
			stacks[t.stack].layers, room = room[:0:t.layers], room[t.layers:]
			stacks[t.stack].push(Layer{Key: keys.List()[place], Value: items[place]})
		}
	}
	for _, o := range overlaps {
		t := &tallies[o.place]
		stack := &stacks[t.stack]
		stack.push(o.layer)
		t.layers--
		if t.layers == 1 {
			items[o.place] = stack.seal()
		}
	}
}
