package inherit

import (
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/store"
)

// Survey is what a chain notes only if Hierarchy.Survey builds it.
type Survey struct {
	Links []Link        // in the order of the walk
	Gaps  []*diag.Fault // why classes are left out
}

// Link is one entry of a classes section, and the class that it names.
type Link struct {
	From *Step // nil if the node or a mapping lists it
	To   string
}

// Survey is like Chain, but leaves out a class that cannot be merged, and takes what can be read of a faulty file.
func (h *Hierarchy) Survey(place int, override *entity.Environment) (*Chain, *diag.Fault) {
	c := &Chain{Node: &h.snapshot.Nodes.Entries[place], isSurvey: true}
	var fault *diag.Fault
	if c.Own, fault = h.Node(place); c.Own == nil {
		return c, fault
	}
	return h.link(c, override)
}

// passOver returns the fault, unless the walk is a survey and can afford to go on.
func (w *walk) passOver(fault *diag.Fault) *diag.Fault {
	if fault == nil || !w.chain.isSurvey || fault.IsCostly {
		return fault
	}
	w.Gaps, w.dependsOnNode = append(w.Gaps, fault), true // the fault may lie in the node's file
	return nil
}

// Faults returns all that a survey has passed over.
func (c *Chain) Faults() []*diag.Fault {
	faults := slices.Concat(c.Own.Faults, c.Gaps)
	for _, step := range c.Steps {
		faults = append(faults, step.Entity.Faults...)
	}
	return faults
}

// IsPartial reports whether a survey lacks a class, or a section of a file.
func (c *Chain) IsPartial() bool {
	return len(c.Gaps) > 0 || c.Own.IsPartial || slices.ContainsFunc(c.Steps, func(s *Step) bool { return s.Entity.IsPartial })
}

// ClassFile is one class, whether or not a node has it.
type ClassFile struct {
	*store.Entry
	Entity *entity.Entity // nil if none of it can be read
	Fault  *diag.Fault
	Lists  []string // the classes that it names without a reference, and that exist
}

// ClassFiles reads every class of the default environment.
func (h *Hierarchy) ClassFiles() ([]ClassFile, *diag.Fault) {
	l, fault := h.library(h.DefaultEnvironment)
	if fault != nil {
		return nil, fault
	}
	files := make([]ClassFile, len(l.catalog.Entries))
	parallel.Each(len(files), func(i int) {
		c := l.class(l.catalog.Entries[i].Name)
		l.load(c)
		files[i] = ClassFile{Entry: c.entry, Entity: c.entity, Fault: c.fault}
		for _, include := range c.includes {
			if include.listed != nil && include.listed.entry != nil {
				files[i].Lists = append(files[i].Lists, include.listed.entry.Name)
			}
		}
	})
	return files, nil
}
