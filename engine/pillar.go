package engine

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/encode"
	"ferroclass/engine/internal/render"
	"ferroclass/engine/internal/value"
)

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
