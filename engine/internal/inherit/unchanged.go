package inherit

import (
	"slices"

	"ferroclass/engine/internal/parallel"
)

// Matches reports whether other would read just what h has, given that h has read every node.
func (h *Hierarchy) Matches(other *Hierarchy) bool {
	if h.snapshot.Nodes != other.snapshot.Nodes {
		return false
	}
	differs := make([]bool, len(h.nodes))
	parallel.Each(len(h.nodes), func(place int) {
		before, faultBefore := h.Node(place)
		now, fault := other.Node(place)
		differs[place] = now != before || fault != faultBefore
	})
	if slices.Contains(differs, true) {
		return false
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	compared := map[*library]bool{}
	for name, l := range h.environments {
		theirs, fault := other.libraryNamed(name)
		if fault != nil || theirs.catalog != l.catalog || !compared[l] && !l.matches(theirs) {
			return false
		}
		compared[l] = true
	}
	return !h.lacksClasses
}

// matches reports whether each class that was read has that content in another
// library of the same catalog. The disk cannot tell: the other may have read it long ago.
func (l *library) matches(other *library) bool {
	l.mutex.Lock()
	var existing []*class
	for _, c := range l.classes {
		if c.entry != nil {
			existing = append(existing, c)
		}
	}
	l.mutex.Unlock()
	for _, c := range existing {
		twin := other.class(c.name.Text())
		l.load(c)
		other.load(twin)
		if twin.entity != c.entity || twin.fault != c.fault {
			return false
		}
	}
	return true
}
