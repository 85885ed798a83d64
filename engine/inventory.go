package engine

import (
	"slices"
	"sync/atomic"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/inherit"
	"ferroclass/engine/internal/render"
	"ferroclass/engine/internal/value"
)

// Inventory is one look at an inventory: it reads each file at most once. To
// see later edits, open it again.
type Inventory struct {
	setup    *setup
	run      *render.Run
	progress func(done, total int)
}

// WithProgress returns the same inventory, reporting each node that a view of
// all nodes has finished. Calls of report may overlap.
func (inv *Inventory) WithProgress(report func(done, total int)) *Inventory {
	twin := *inv
	twin.progress = report
	return &twin
}

// ticker returns the function to call for each finished node.
func (inv *Inventory) ticker() func() {
	var done atomic.Int64
	return func() {
		if inv.progress != nil {
			inv.progress(int(done.Add(1)), len(inv.run.Nodes().Entries))
		}
	}
}

// Preload reads every node and class now, so that no later edit shows.
func (inv *Inventory) Preload() { inv.run.Preload() }

// Digest sums up what Preload reads. It tells, also in another process, whether two looks saw the same files.
func (inv *Inventory) Digest() uint64 { return inv.run.Digest() }

// NodeNames lists the nodes: a folder's files sorted by name, then its subfolders.
func (inv *Inventory) NodeNames() []string { return slices.Collect(inv.run.Nodes().Names()) }

// ClassNames lists the classes of the default environment, in the same order.
func (inv *Inventory) ClassNames() ([]string, error) {
	classes, fault := inv.run.Classes()
	if fault != nil {
		return nil, asError(fault)
	}
	return slices.Collect(classes.Names()), nil
}

// Node renders one node.
func (inv *Inventory) Node(name string) (*Node, error) { return inv.node(name, nil, inv.run.Render) }

// NodeIn renders one node as if it named the environment. Its queries still see every node as it is.
func (inv *Inventory) NodeIn(name, environment string) (*Node, error) {
	return inv.node(name, environmentNamed(environment), inv.run.Render)
}

type renderer func(place int, override *entity.Environment) (*render.Node, []*diag.Fault)

func (inv *Inventory) node(name string, environment *entity.Environment, finish renderer) (*Node, error) {
	place, fault := inv.run.Find(name)
	if fault != nil {
		return nil, asError(fault)
	}
	rendered, faults := finish(place, environment)
	if faults != nil {
		return nil, asError(faults...)
	}
	return &Node{rendered}, nil
}

// member is what a view of all nodes keeps of one.
type member struct {
	*inherit.Chain
	view *value.Value
}

func (m member) key() *value.Key { return value.TextKey(m.Node.Name, diag.Pos{}) }

// renderAll renders every node and keeps one view of each, so that the rest of
// its values can be freed. Members are in node order.
func (inv *Inventory) renderAll(view func(*Node) *value.Value) (members []member, warnings []*diag.Fault, err error) {
	return inv.renderSome(everyNode, view)
}

func everyNode(int) bool { return true }

// renderSome is renderAll for the nodes that are wanted.
func (inv *Inventory) renderSome(isWanted func(place int) bool, view func(*Node) *value.Value) (members []member, warnings []*diag.Fault, err error) {
	type outcome struct{ faults, warnings []*diag.Fault }
	members = make([]member, len(inv.run.Nodes().Entries))
	outcomes := make([]outcome, len(members))
	skipsFailed := inv.setup.settings.InventoryIgnoreFailedNode
	tick := inv.ticker()
	end := inv.run.Each(isWanted, skipsFailed, func(place int, node *render.Node, faults []*diag.Fault) {
		outcomes[place].faults = faults
		if faults == nil {
			members[place], outcomes[place].warnings = member{node.Chain, view(&Node{node})}, node.Warnings()
		}
		tick()
	})
	var faults []*diag.Fault
	for _, o := range outcomes[:min(end+1, len(outcomes))] {
		faults, warnings = append(faults, o.faults...), append(warnings, o.warnings...)
	}
	if !skipsFailed && faults != nil || end < len(outcomes) {
		return nil, nil, asError(faults...)
	}
	for _, fault := range faults {
		warnings = append(warnings, fault.Copy().Note(diag.Pos{}, "the node is left out, as inventory_ignore_failed_node allows"))
	}
	return slices.DeleteFunc(members, func(m member) bool { return m.Chain == nil }), warnings, nil
}

// viewsByName returns the map from each member's name to its view.
func viewsByName(members []member) *value.Value {
	views := value.NewMapBuilder(len(members))
	for _, m := range members {
		views.Put(m.key(), m.view)
	}
	return views.Map(diag.Pos{})
}
