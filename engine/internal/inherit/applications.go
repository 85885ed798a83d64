package inherit

import (
	"slices"
	"strings"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

var applicationPlaces = sync.Pool{New: func() any { return map[string]int{} }}

// applyApplications returns the list that results from the entries, applied to an earlier list.
func applyApplications(earlier, entries []*value.Value) *value.Value {
	list := make([]*value.Value, 0, len(earlier)+len(entries))
	places := applicationPlaces.Get().(map[string]int)
	defer applicationPlaces.Put(places)
	defer clear(places)
	for _, part := range [][]*value.Value{earlier, entries} {
		for _, entry := range part {
			name, isRemoval := strings.CutPrefix(entry.Text(), "~")
			if place, present := places[name]; present && isRemoval {
				list[place] = nil
				delete(places, name)
			} else if !present && !isRemoval {
				places[name] = len(list)
				list = append(list, entry)
			}
		}
	}
	return value.NewList(slices.DeleteFunc(list, func(entry *value.Value) bool { return entry == nil }), diag.Pos{})
}
