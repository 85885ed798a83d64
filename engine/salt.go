package engine

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/encode"
	"ferroclass/engine/internal/render"
	"ferroclass/engine/internal/value"
)

var pillarMetadataKeys = value.TextKeys("nodename", "applications", "classes", "environment")

// Minion renders a node for Salt. The environment that the minion asks for, if
// any, counts only under allow_adapter_env_override.
func (inv *Inventory) Minion(name string, pillarenv *string) (*Node, error) {
	if pillarenv != nil && inv.setup.settings.AllowAdapterEnvOverride {
		return inv.node(name, environmentNamed(*pillarenv), inv.run.Recall)
	}
	return inv.node(name, nil, inv.run.Recall)
}

// Pillar returns the node's pillar for Salt, as --pillar prints it.
func (n *Node) Pillar() *Data {
	r := n.rendered
	return n.data(n.parametersWith(value.Record(pillarMetadataKeys, value.Of(n.Name()), r.Applications, r.Classes, n.environment())))
}

// Formulas returns the node's states by environment, as --formulas prints them and Salt's master_tops wants them.
func (n *Node) Formulas() *Data {
	var formulas value.MapBuilder
	formulas.Put(n.environment().Key(), n.rendered.Applications)
	return n.data(formulas.Map(diag.Pos{}))
}

// Top returns Salt's top file for all nodes, as --top prints it.
func (inv *Inventory) Top() (*Data, error) {
	members, warnings, err := inv.renderAll(func(n *Node) *value.Value { return n.rendered.Applications })
	if err != nil {
		return nil, err
	}
	environments := value.NewKeys(0)
	var inEach [][]member
	for _, m := range members {
		place, isNew := environments.Add(m.Environment.Plain.Key())
		if isNew {
			inEach = append(inEach, nil)
		}
		inEach[place] = append(inEach[place], m)
	}
	tops := make([]*value.Value, len(inEach))
	for i := range inEach {
		tops[i] = viewsByName(inEach[i])
	}
	return &Data{value.Record(environments, tops...), warnings}, nil
}

// WithPillar returns the inventory with what Salt has compiled so far as a layer
// of every node, after its mapped classes. The pillar is a map in the tagged
// JSON of docs/c-api.md, and counts only under propagate_pillar_data_to_reclass.
// Files are read anew, whatever Preload has read.
func (inv *Inventory) WithPillar(tagged []byte) (*Inventory, error) {
	if !inv.setup.settings.PropagatePillarDataToReclass {
		return inv, nil
	}
	pos := diag.InFile("(pillar)")
	pillar, err := encode.ReadTagged(tagged, pos)
	switch {
	case err != nil:
		return nil, asError(diag.New(diag.BadSection, pos, "cannot read the pillar: %v", err))
	case pillar.Kind() != value.Map:
		return nil, asError(diag.New(diag.BadSection, pos, "the pillar must be a map, not %s", pillar.Kind()))
	case len(pillar.Items()) == 0:
		return inv, nil
	}
	if fault := pillar.CheckLimits(); fault != nil {
		return nil, asError(fault)
	}
	hierarchy, fault := inv.run.WithPillar(pillar)
	if fault != nil {
		return nil, asError(fault)
	}
	// No memory: exports that were indexed under one minion's pillar must not answer another's queries.
	return &Inventory{setup: inv.setup, run: render.New(hierarchy, inv.setup.query, nil)}, nil
}
