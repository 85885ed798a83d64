package diff

import (
	"slices"

	"ferroclass/engine/internal/compare"
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/render"
	"ferroclass/engine/internal/store"
	"ferroclass/engine/internal/value"
)

// Side is one side of a change: an inventory, or saved nodes.
type Side struct {
	Role, Name string // old or new, and as the user named it

	Root     string          // stands for inventory_base_uri; empty for saved nodes
	Revision *store.Revision // nil for the disk
	Syntax   *expr.Syntax    // of an inventory, once its settings are known

	hidesSecrets bool
	saved        *value.Value // the map of nodes; nil for an inventory
	run          *render.Run
}

func (s *Side) String() string {
	if s.Name == "" {
		return "the " + s.Role + " side"
	}
	return "the " + s.Role + " side, " + diag.Clip(s.Name)
}

// IsSaved reports whether the side is the saved JSON of --inventory.
func (s *Side) IsSaved() bool { return s.saved != nil }

// Blame says that a fault is on this side. It passes nil on.
func (s *Side) Blame(fault *diag.Fault) *diag.Fault {
	if fault == nil {
		return nil
	}
	if s.hidesSecrets && s.Syntax != nil {
		fault = redact.Fault(fault, s.Syntax)
	}
	return fault.Copy().Note(diag.Pos{}, "on %s", s)
}

// Load gives an inventory side its nodes. It parses their files at once, while the other side may be waiting for git.
func (s *Side) Load(run *render.Run) {
	if s.hidesSecrets {
		run = run.TrackingSecrets()
	}
	s.run = run
	parallel.Until(len(run.Nodes().Entries), 0, func(job parallel.Job) bool {
		_, fault := run.Chain(job.Index, nil) // a chain keeps its fault
		return diag.AnyCostly(fault)
	})
}

func (s *Side) names() []string {
	if s.IsSaved() {
		return slices.Collect(s.saved.Keys().Texts())
	}
	return slices.Collect(s.run.Nodes().Names())
}

func (s *Side) has(node string) bool {
	if s.IsSaved() {
		return s.saved.Get(node) != nil
	}
	_, found := s.run.Nodes().Find(node)
	return found
}

var sectionKeys = value.TextKeys(compare.Sections...)

// view returns the sections of a node that the side has.
func (s *Side) view(node string, job parallel.Job) (*value.Value, []*diag.Fault) {
	if s.IsSaved() {
		return s.saved.Get(node), nil
	}
	place, _ := s.run.Nodes().Find(node)
	n, faults := s.run.RenderFor(job, place, nil)
	switch {
	case faults == nil:
		return value.Record(sectionKeys, n.Environment.Plain, n.Classes, n.Applications, n.Parameters, n.Exports), nil
	case s.hidesSecrets:
		return nil, redact.Faults(faults, s.Syntax)
	}
	return nil, faults
}
