package check

import (
	"bytes"
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/inherit"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/render"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/value"
)

// node renders one node, and returns what is wrong with it.
func (c *checker) node(job parallel.Job) []Finding {
	if c.Redacts && len(c.Schemas) == 0 {
		// To track secrets takes time, and only the message of an error can show one.
		found := c.nodeIn(c.untracked, job)
		if !slices.ContainsFunc(found, func(f Finding) bool { return f.Rule == Render && !f.IsCostly }) {
			return found
		}
	}
	return c.nodeIn(c.run, job)
}

func (c *checker) nodeIn(run *render.Run, job parallel.Job) (found []Finding) {
	place := job.Index
	chain, fault := run.Chain(place, nil)
	if fault != nil {
		return []Finding{renderFinding(fault)}
	}
	c.chains[place] = chain
	e := run.Evaluator(place, chain)
	defer e.Release()
	e.Job = job
	var changes typeChanges
	e.Watch(resolve.Watcher{Folds: changes.watch})
	parameters, _, faults := e.Node()
	if chain.IsPartial() {
		faults = slices.DeleteFunc(faults, func(fault *diag.Fault) bool { return c.mayFollow(fault, chain) })
	}
	for _, fault := range append(chain.Faults(), faults...) {
		found = append(found, renderFinding(fault))
	}
	isSpent := diag.AnyCostly(faults...)
	if !isSpent {
		found = append(found, changes.findings(e)...)
	}
	if len(c.Schemas) > 0 && !isSpent {
		if parameters == nil {
			parameters = e.Partial()
		}
		found = append(found, c.againstSchemas(e, chain, parameters)...)
	}
	for i := range found {
		found[i].Fault = render.InNode(found[i].Fault, chain)
	}
	return found
}

// mayFollow reports whether a reference may be missing only because the chain is partial: some file has its key.
func (c *checker) mayFollow(fault *diag.Fault, chain *inherit.Chain) bool {
	if fault.Kind != diag.MissingReference {
		return false
	}
	return c.knownKeys()[fault.Mark] || slices.ContainsFunc(chain.Faults(), func(unread *diag.Fault) bool {
		switch file := unread.Pos.File; unread.Kind {
		case diag.Unreadable:
			return true
		case diag.BadYAML, diag.BadSection, diag.OverLimit:
			return file == nil || file.Text == nil || bytes.Contains(file.Text, []byte(fault.Mark))
		}
		return false
	})
}

// findKnownKeys returns the keys that any class sets, at any depth.
func (c *checker) findKnownKeys() map[string]bool {
	keys := map[string]bool{}
	for _, file := range c.files {
		if file.Entity == nil {
			continue
		}
		entity.EachLeaf(file.Entity.Parameters, func(path []string, _ *value.Value) {
			for _, key := range path {
				keys[key] = true
			}
		})
	}
	return keys
}
