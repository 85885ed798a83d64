// Package check finds all that is wrong with an inventory, in one run.
package check

import (
	"slices"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/inherit"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/render"
	"ferroclass/engine/internal/schema"
)

// Rule is a kind of finding.
type Rule struct{ Name, Severity string }

// The rules.
var (
	Render          = Rule{"render", "error"}
	Schema          = Rule{"schema", "error"}
	DuplicateKey    = Rule{"duplicate-key", "warning"}
	UnknownSection  = Rule{"unknown-section", "warning"}
	AmbiguousScalar = Rule{"ambiguous-scalar", "warning"}
	TypeChange      = Rule{"type-change", "warning"}
	UnusedClass     = Rule{"unused-class", "note"}

	Rules = []Rule{Render, Schema, DuplicateKey, UnknownSection, AmbiguousScalar, TypeChange, UnusedClass}
)

// Finding is a fault, and the rule that found it.
type Finding struct {
	Rule
	*diag.Fault
	// cause tells it from others of its rule at its place. The message would not: it can differ by node.
	cause      string
	hasNoPlace bool // the cause alone tells it from others
}

// Options say what to look for.
type Options struct {
	Redacts  bool // keep secret values out of messages
	Schemas  []*schema.Schema
	Sections []string // further top-level keys that the storage reads
	Tick     func()   // called for each node that is done
}

type checker struct {
	Options
	run, untracked *render.Run
	files          []inherit.ClassFile
	chains         []*inherit.Chain // nil for a node that has none
	knownKeys      func() map[string]bool
}

// Inventory returns the findings, each once, by file and line.
func Inventory(run *render.Run, options Options) []Finding {
	c := &checker{Options: options, untracked: run.Thorough(), chains: make([]*inherit.Chain, len(run.Nodes().Entries))}
	c.run = c.untracked
	if options.Redacts {
		c.run = c.untracked.TrackingSecrets()
	}
	var all findings
	var fault *diag.Fault
	if c.files, fault = run.ClassFiles(); fault != nil {
		all.add(renderFinding(fault))
	}
	c.knownKeys = sync.OnceValue(c.findKnownKeys)
	byNode := make([][]Finding, len(c.chains))
	end := parallel.Until(len(byNode), limit.CostlyNodes, func(job parallel.Job) bool {
		place := job.Index
		byNode[place] = c.node(job)
		c.Tick()
		return slices.ContainsFunc(byNode[place], func(f Finding) bool { return f.IsCostly })
	})
	for _, found := range byNode[:min(end+1, len(byNode))] {
		all.add(found...)
	}
	if end < len(byNode)-1 {
		all.add(renderFinding(diag.New(diag.OverLimit, run.Nodes().Entries[end].Pos(),
			"the check ends at this node, since several have run into a limit")))
		return all.sorted()
	}
	all.add(c.inFiles()...)
	all.add(c.unusedClasses()...)
	return all.sorted()
}

// inFiles looks at each file once, whether many nodes have it or none.
func (c *checker) inFiles() []Finding {
	var entities []*entity.Entity
	users := map[*entity.Entity][]string{}
	use := func(e *entity.Entity, nodes ...string) {
		if _, isKnown := users[e]; !isKnown {
			entities = append(entities, e)
		}
		users[e] = append(users[e], nodes...)
	}
	for _, chain := range c.chains {
		if chain == nil {
			continue
		}
		use(chain.Own, chain.Node.Name)
		for _, step := range chain.Steps {
			use(step.Entity, chain.Node.Name)
		}
	}
	var unreadable []Finding
	for _, file := range c.files {
		if file.Entity != nil {
			use(file.Entity)
		} else {
			unreadable = append(unreadable, renderFinding(file.Fault))
		}
	}
	found := make([][]Finding, len(entities))
	parallel.Each(len(entities), func(i int) {
		found[i] = c.lint(entities[i])
		for _, finding := range found[i] {
			finding.Nodes = users[entities[i]]
		}
	})
	return append(slices.Concat(found...), unreadable...)
}

func (c *checker) unusedClasses() (found []Finding) {
	isUsed := map[string]bool{}
	for _, chain := range c.chains {
		for i := 0; chain != nil && i < len(chain.Links); i++ {
			isUsed[chain.Links[i].To] = true
		}
	}
	for _, file := range c.files {
		if !isUsed[file.Name] {
			found = append(found, Finding{Rule: UnusedClass, Fault: diag.New(diag.Doubtful, file.Pos(), "no node has the class %s", file.Name)})
		}
	}
	return found
}
