package engine

import (
	"os"
	"slices"

	"ferroclass/engine/internal/compare"
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/jsonread"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/store"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

// The places of the sides in a pair.
const (
	oldSide = iota
	newSide
)

// side is one side of a diff: an inventory, or saved nodes.
type side struct {
	role, name   string // old or new, and as the user named it
	hidesSecrets bool

	saved *value.Value // the map of nodes; empty for an inventory

	root      string          // stands for inventory_base_uri; empty for saved nodes
	revision  *store.Revision // nil for the disk
	setup     *setup
	inventory *Inventory
}

func (s *side) String() string {
	if s.name == "" {
		return "the " + s.role + " side"
	}
	return "the " + s.role + " side, " + diag.Clip(s.name)
}

// blame says which side a fault is on.
func (s *side) blame(fault *diag.Fault) *diag.Fault {
	if fault == nil {
		return nil
	}
	if s.hidesSecrets && s.setup != nil {
		fault = redact.Fault(fault, s.setup.inherit.Resolve.Syntax)
	}
	return fault.Copy().Note(diag.Pos{}, "on %s", s)
}

func (s *side) names() []string {
	if s.inventory == nil {
		return slices.Collect(s.saved.Keys().Texts())
	}
	return s.inventory.NodeNames()
}

func (s *side) has(node string) bool {
	if s.inventory == nil {
		return s.saved.Get(node) != nil
	}
	_, found := s.inventory.run.Nodes().Find(node)
	return found
}

var sectionKeys = value.TextKeys(compare.Sections...)

// view returns the sections of a node that the side has.
func (s *side) view(node string) (*value.Value, []*diag.Fault) {
	if s.inventory == nil {
		return s.saved.Get(node), nil
	}
	place, _ := s.inventory.run.Nodes().Find(node)
	n, faults := s.inventory.run.Render(place, nil)
	switch {
	case faults == nil:
		return value.Record(sectionKeys, n.Environment.Plain, n.Classes, n.Applications, n.Parameters, n.Exports), nil
	case s.hidesSecrets:
		return nil, s.inventory.redactedFaults(faults)
	}
	return nil, faults
}

// readSaved reads the output of --inventory. It may be a pipe, and far larger than max_file_size.
func readSaved(path string) (nodes *value.Value, fault *diag.Fault) {
	const hint = "a file must hold the output of --inventory --output json"
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, diag.New(diag.Unreadable, diag.Pos{}, "cannot %v", err)
	}
	top, fault := jsonread.ReadPython(yamlread.NewFile(path, text))
	if fault != nil {
		fault.Unquoted = true
		return nil, fault.Note(diag.Pos{}, hint)
	}
	if nodes = top.Get("nodes"); nodes == nil || nodes.Kind() != value.Map {
		return nil, diag.New(diag.BadSection, diag.InFile(path), "there is no map of nodes").Note(diag.Pos{}, hint)
	}
	views := make([]*value.Value, len(nodes.Items()))
	for i, node := range nodes.Items() {
		var sections []*value.Value
		for _, name := range compare.Sections {
			if sections = append(sections, node.Get(name)); node.Get(name) == nil {
				return nil, diag.New(diag.BadSection, diag.InFile(path), "node %s has no %s",
					diag.Clip(nodes.Keys().List()[i].Text()), name).Note(diag.Pos{}, hint)
			}
		}
		views[i] = value.Record(sectionKeys, sections...)
	}
	return nodes.WithItems(views), nil
}
