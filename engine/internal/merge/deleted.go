package merge

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// Deleted is what the layers of a key fold to if a null has removed it. The map
// keeps the key until it is finished, since the null may come from a reference,
// and whoever reads the map passes over it. Compare by identity.
var Deleted = value.NewScalar(value.Null, "None", "None", diag.Pos{})

// returnedLast moves each key that was deleted and then set again to where a new key would be.
func returnedLast(joined *value.Value, maps []*value.Value) *value.Value {
	order, isSeen := NewRoster[int](len(joined.Items())), make([]bool, len(joined.Items()))
	hasReturn := false
	for _, m := range maps {
		for i, key := range m.Keys().List() {
			place := joined.Keys().FindKey(key)
			if order.Find(key.Name) == nil {
				order.Add(key, place)
				hasReturn = hasReturn || isSeen[place]
			}
			if deletes(m.Items()[i], isSeen[place]) {
				order.Remove(key.Name)
			}
			isSeen[place] = true
		}
	}
	if !hasReturn {
		return joined
	}
	keys, members := joined.Keys().List(), value.NewMapBuilder(len(isSeen))
	for _, place := range order.All() {
		members.Put(keys[*place], joined.Items()[*place])
	}
	for place, key := range keys {
		if order.Find(key.Name) == nil {
			members.Put(key, joined.Items()[place])
		}
	}
	return members.Map(joined.Pos())
}

// deletes reports whether a member's last layer is a written null that something precedes.
func deletes(member *value.Value, isInherited bool) bool {
	last := Layer{Value: member}
	if stack, isStack := member.Payload().(*Stack); isStack {
		last, isInherited = stack.layers[len(stack.layers)-1], isInherited || stack.earlier != nil || len(stack.layers) > 1
	}
	return isInherited && last.Value.Kind() == value.Null && last.Marks&Override == 0
}
