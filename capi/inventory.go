package main

import "ferroclass/engine"

type nodeRequest struct {
	source
	Node string `json:"node"`
}

type searchRequest struct {
	source
	Text string `json:"text"`
}

func init() {
	ofInventory("node", func(inventory *engine.Inventory, r *nodeRequest) (any, error) {
		node, err := inventory.Node(r.Node)
		if err != nil {
			return nil, err
		}
		return node.Info(), nil
	})
	ofInventory("node_names", func(inventory *engine.Inventory, _ *source) (any, error) {
		return names(inventory.NodeNames(), nil)
	})
	ofInventory("class_names", func(inventory *engine.Inventory, _ *source) (any, error) {
		return names(inventory.ClassNames())
	})
	ofInventory("find_nodes_by_class", func(inventory *engine.Inventory, r *searchRequest) (any, error) {
		return names(inventory.NodesListing(r.Text))
	})
	ofInventory("find_nodes_by_resolved_class", func(inventory *engine.Inventory, r *searchRequest) (any, error) {
		return names(inventory.NodesInheriting(r.Text), nil)
	})
	ofInventory("find_nodes_by_environment", func(inventory *engine.Inventory, r *searchRequest) (any, error) {
		return names(inventory.NodesIn(r.Text))
	})
	ofInventory("search_nodes", func(inventory *engine.Inventory, r *searchRequest) (any, error) {
		return names(inventory.NodesNamed(r.Text), nil)
	})
}

// names makes an empty list read [], not null.
func names(list []string, err error) (any, error) { return append([]string{}, list...), err }
