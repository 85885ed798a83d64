package cascade

import (
	"cmp"
	"slices"

	"ferroclass/engine/internal/discover"
	"ferroclass/engine/internal/value"
)

// guard is the locks and the permission at one path, in a tree of all such paths.
type guard struct {
	locks       []lock
	isPermitted bool // by whoever runs the cascade, here and below
	below       map[string]*guard
}

type lock struct {
	*discover.Lock
	number int // in the order of declaration
}

// breach is a lock that a change breaks.
type breach struct {
	lock
	isPermitted bool
}

// at returns the guard of a path, and makes it if need be.
func (g *guard) at(path []string) *guard {
	for _, name := range path {
		if g.below == nil {
			g.below = map[string]*guard{}
		}
		if g.below[name] == nil {
			g.below[name] = &guard{}
		}
		g = g.below[name]
	}
	return g
}

// guarding returns the locks above the current path, whether a permission covers it, and its own guard or nil.
func (c *Cascade) guarding() (above []lock, isPermitted bool, own *guard) {
	own = &c.guards
	for _, s := range c.path {
		above = append(above, own.locks...)
		if own = own.below[s.name]; own == nil {
			break
		}
		isPermitted = isPermitted || own.isPermitted
	}
	return above, isPermitted, own
}

// breaches returns the locks that break if the current path goes from one value to another. Nil is unset.
func (c *Cascade) breaches(from, to *value.Value) []breach {
	above, isPermitted, own := c.guarding()
	broken := c.appendBreaches(nil, above, isPermitted)
	if own != nil {
		broken = c.breachesAt(broken, own, isPermitted, from, to)
	}
	slices.SortFunc(broken, func(a, b breach) int { return cmp.Compare(a.number, b.number) })
	return broken
}

func (c *Cascade) breachesAt(broken []breach, g *guard, isPermitted bool, from, to *value.Value) []breach {
	if value.Same(from, to) {
		return broken
	}
	isPermitted = isPermitted || g.isPermitted
	broken = c.appendBreaches(broken, g.locks, isPermitted)
	if len(g.below) > 0 {
		before, after := membersByName(from), membersByName(to)
		for name, below := range g.below {
			broken = c.breachesAt(broken, below, isPermitted, before[name], after[name])
		}
	}
	return broken
}

func (c *Cascade) appendBreaches(broken []breach, locks []lock, isPermitted bool) []breach {
	for _, l := range locks {
		broken = append(broken, breach{l, isPermitted || slices.Contains(l.Allowed, c.source.Layer)})
	}
	return broken
}

// membersByName looks into a list without ids too, so that a lock on one of its items is not void.
func membersByName(v *value.Value) map[string]*value.Value {
	if v == nil {
		return nil
	}
	members := make(map[string]*value.Value, len(v.Items()))
	for i, item := range v.Items() {
		name, _ := member(v, i)
		members[name.Text()] = item
	}
	return members
}

// admitNew judges a key or item that is new, which matters only inside a lock.
// Where a lock or permission lies further down, each member is judged on its own.
func (c *Cascade) admitNew(ch change) bool {
	if c.lockCount == 0 {
		return true
	}
	above, _, own := c.guarding()
	n := node{value: ch.fresh}
	if own == nil || len(own.below) == 0 || n.isLeaf() {
		return own == nil && len(above) == 0 || c.admit(ch)
	}
	isAdmitted := true
	for name, child := range n.children() {
		c.enter(name.Text(), ch.fresh.Kind() == value.List)
		inner := change{write: write{name, child.pos, child.value}, fresh: child.value, recordAt: len(c.conflicts)}
		isAdmitted = c.admitNew(inner) && isAdmitted
		c.leave()
	}
	return isAdmitted
}
