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
	register("node", node)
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
		return names(inventory.NodesInheriting(r.Text))
	})
	ofInventory("find_nodes_by_environment", func(inventory *engine.Inventory, r *searchRequest) (any, error) {
		return names(inventory.NodesIn(r.Text))
	})
	ofInventory("search_nodes", func(inventory *engine.Inventory, r *searchRequest) (any, error) {
		return names(inventory.NodesNamed(r.Text), nil)
	})
}

func node(r *nodeRequest) (any, error) {
	if r.Snapshot != "" {
		found, err := snapshots.find(r.Snapshot, r.open)
		if err != nil {
			return nil, err
		}
		return wholeReply(found.reply(r.Node)), nil
	}
	inventory, err := r.open()
	if err != nil {
		return nil, err
	}
	return wholeReply(nodeReply(inventory, r.Node)), nil
}

// names makes an empty list read [], not null.
func names(list []string, err error) (any, error) { return append([]string{}, list...), err }
