package main

import "ferroclass/engine"

type minionRequest struct {
	source
	Node      *string `json:"node"`
	PillarEnv *string `json:"pillarenv"`
}

func init() {
	ofInventory("pillar", pillar)
	ofInventory("top", top)
}

func pillar(inventory *engine.Inventory, r *minionRequest) (any, error) {
	if r.Node == nil {
		return nil, badRequest("pillar needs a node")
	}
	node, err := inventory.Minion(*r.Node, r.PillarEnv)
	if err != nil {
		return nil, err
	}
	return node.Pillar(), nil
}

func top(inventory *engine.Inventory, r *minionRequest) (any, error) {
	if r.Node == nil {
		return inventory.Top()
	}
	node, err := inventory.Minion(*r.Node, r.PillarEnv)
	if err != nil {
		return nil, err
	}
	return node.Formulas(), nil
}
