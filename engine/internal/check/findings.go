package check

import (
	"cmp"
	"slices"
	"strings"

	"ferroclass/engine/internal/diag"
)

// findings keeps the first of the findings that are one fault, with the nodes of them all.
type findings struct {
	list    []Finding
	byFault map[identity]*diag.Fault
	hits    map[hit]bool
}

type identity struct{ rule, place, cause string }

type hit struct {
	fault *diag.Fault
	node  string
}

func (f *findings) add(found ...Finding) {
	if f.byFault == nil {
		f.byFault, f.hits = map[identity]*diag.Fault{}, map[hit]bool{}
	}
	for _, finding := range found {
		id := identity{finding.Name, finding.Pos.String(), finding.cause}
		if finding.hasNoPlace {
			id.place = ""
		}
		nodes, kept := finding.Nodes, f.byFault[id]
		if kept == nil {
			kept = finding.Copy()
			kept.Nodes, kept.Notes = nil, slices.DeleteFunc(slices.Clone(kept.Notes), func(n diag.Note) bool { return n.IsTrail })
			finding.Fault = kept
			f.byFault[id], f.list = kept, append(f.list, finding)
		}
		for _, node := range nodes {
			if !f.hits[hit{kept, node}] {
				f.hits[hit{kept, node}], kept.Nodes = true, append(kept.Nodes, node)
			}
		}
	}
}

func (f *findings) sorted() []Finding {
	slices.SortStableFunc(f.list, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.Pos.FileName(), b.Pos.FileName()), int(a.Pos.Line-b.Pos.Line), int(a.Pos.Column-b.Pos.Column))
	})
	return f.list
}

// renderFinding goes to the root of a fault that a query has met in another node.
func renderFinding(fault *diag.Fault) Finding {
	root := fault
	for root.Cause != nil && len(root.Cause.Nodes) > 0 {
		root = root.Cause
	}
	finding := Finding{Rule: Render, Fault: root.Copy(), cause: root.Kind.Name + root.Phrase}
	finding.Nodes = fault.Nodes
	if len(root.Loop) > 0 { // each node may enter it at another step
		steps := slices.Sorted(slices.Values(root.Loop))
		finding.cause, finding.hasNoPlace = root.Kind.Name+strings.Join(slices.Compact(steps), "\n"), true
	}
	return finding
}
