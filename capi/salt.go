package main

import (
	"encoding/json"

	"ferroclass/engine"
)

type minionRequest struct {
	source
	Node      *string          `json:"node"`
	PillarEnv *string          `json:"pillarenv"`
	Pillar    *json.RawMessage `json:"pillar"`
}

func init() {
	ofInventory("pillar", pillar)
	ofInventory("top", top)
}

func pillar(inventory *engine.Inventory, r *minionRequest) (result any, err error) {
	switch {
	case r.Node == nil:
		return nil, badRequest("pillar needs a node")
	case r.Pillar != nil && r.Snapshot != "":
		return nil, badRequest("a pillar cannot be added to a snapshot")
	case r.Pillar != nil:
		if inventory, err = inventory.WithPillar(*r.Pillar); err != nil {
			return nil, err
		}
	}
	return r.view(inventory, (*engine.Node).Pillar)
}

func top(inventory *engine.Inventory, r *minionRequest) (any, error) {
	if r.Node == nil {
		return inventory.Top()
	}
	return r.view(inventory, (*engine.Node).Formulas)
}

func (r *minionRequest) view(inventory *engine.Inventory, of func(*engine.Node) *engine.Data) (any, error) {
	node, err := inventory.Minion(*r.Node, r.PillarEnv)
	if err != nil {
		return nil, err
	}
	return of(node), nil
}
