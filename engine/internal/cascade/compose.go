// Package cascade merges the sources of a cascade, and records who wrote what and what conflicts.
//
// A cascade has no references and must account for every change, so it merges
// eagerly, one source after the other. The rules are those of package merge.
package cascade

import (
	"cmp"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/discover"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/value"
)

var rules = merge.Rules{ListsReplace: true, NullDeletes: true}

// Options say how strict a cascade is.
type Options struct {
	AllowOverride []string // paths whose locks may be passed
	Strict        bool     // warnings block
}

// Cascade is the merge of some sources.
type Cascade struct {
	Options
	found  *discover.Found
	policy redact.Policy

	root      node
	guards    guard
	lockCount int
	conflicts []*conflict
	overrides []*value.Value
	history   *history // nil unless a path is explained

	source *discover.Source // the one being merged
	path   path             // to the value being merged
	clean  map[*value.Value]*value.Value

	recentKeys       [256]*value.Key
	opened, recorded amount
	steps            int
	fault            *diag.Fault // a limit is passed
}

// New returns a cascade that is yet to be merged, by one call of Result or Explain.
func New(found *discover.Found, options Options) *Cascade {
	c := &Cascade{Options: options, found: found, root: node{value: value.EmptyMap}}
	for _, s := range found.Sources {
		c.policy.Redact = append(c.policy.Redact, s.Policy.Redact...)
		c.policy.Keep = append(c.policy.Keep, s.Policy.Keep...)
	}
	for _, path := range options.AllowOverride {
		c.guards.at(discover.Paths.SplitPath(path).Texts()).isPermitted = true
	}
	return c
}

// compose merges all sources, and returns what blocks the result.
func (c *Cascade) compose() []*diag.Fault {
	for _, fault := range c.found.Blocking {
		c.conflicts = append(c.conflicts, &conflict{class: blocking, Fault: fault})
	}
	sources := c.found.Sources
	for layer, missing := range c.found.NotFound {
		if missing != nil {
			c.conflicts = append(c.conflicts, &conflict{class: warning, Fault: missing})
		}
		for ; len(sources) > 0 && int(sources[0].Layer) == layer; sources = sources[1:] {
			c.mergeSource(sources[0])
		}
	}
	if c.fault != nil {
		return []*diag.Fault{c.fault}
	}
	parallel.InBatches(len(c.conflicts), func(i int) { c.conflicts[i].complete(c.policy) })
	return c.faults(func(k class) bool { return k == blocking || k == warning && c.Strict })
}

func (c *Cascade) mergeSource(s *discover.Source) {
	c.source, c.clean = s, map[*value.Value]*value.Value{}
	c.open(&c.root, s.Parameters)
	c.mergeMap(&c.root, s.Parameters)
	for i := range s.Locks {
		at := c.guards.at(s.Locks[i].Path)
		at.locks = append(at.locks, lock{&s.Locks[i], c.lockCount})
		c.lockCount++
	}
}

// Warnings returns the conflicts of that class.
func (c *Cascade) Warnings() []*diag.Fault {
	return c.faults(func(k class) bool { return k == warning })
}

func (c *Cascade) enter(name string, isItem bool) {
	c.path = append(c.path, segment{name, isItem})
	c.steps++
	if c.steps == limit.CascadeSteps {
		c.fault = diag.New(diag.OverLimit, c.source.Parameters.Pos(),
			"with aliases expanded, the sources hold more than the limit of %d million values", limit.CascadeSteps/1_000_000)
	}
}

func (c *Cascade) leave() { c.path = c.path[:len(c.path)-1] }

// amount is how much of a result has been built.
type amount struct{ values, text int }

// spend counts what is built, to stop before memory runs out.
func (c *Cascade) spend(a *amount, values, text int, pos diag.Pos) {
	a.values, a.text = a.values+values, a.text+text
	c.fault = cmp.Or(c.fault, value.CheckAmount(a.values, a.text, pos))
}
