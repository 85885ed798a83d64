package engine

import (
	"time"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/value"
)

// The keys of reclass's own results.
var (
	metadataKey       = value.TextKey("__reclass__", diag.Pos{})
	nodeInfoKeys      = value.TextKeys("__reclass__", "classes", "applications", "parameters", "exports", "environment")
	nodeMetadataKeys  = value.TextKeys("node", "name", "uri", "environment", "timestamp")
	inventoryInfoKeys = value.TextKeys("__reclass__", "nodes", "classes", "applications")
)

func timestamp() *value.Value { return value.Of(time.Now().Format(time.ANSIC)) }

// Info returns all about the node, as --nodeinfo prints it.
func (n *Node) Info() *Data { return n.data(n.info(timestamp())) }

func (n *Node) info(now *value.Value) *value.Value {
	r := n.rendered
	return value.Record(nodeInfoKeys,
		value.Record(nodeMetadataKeys, n.metadata(now)...), r.Classes, r.Applications, r.Parameters, r.Exports, n.environment())
}

func (n *Node) metadata(now *value.Value) []*value.Value {
	name := value.Of(n.Name())
	return []*value.Value{name, name, value.Of(n.rendered.Node.URI()), n.environment(), now}
}

// Apps returns the node's applications, as --nodeapps prints them.
func (n *Node) Apps() *Data {
	return n.data(value.Record(value.TextKeys("applications"), n.rendered.Applications))
}

// Info returns all about every node, as --inventory prints it.
func (inv *Inventory) Info() (*Data, error) {
	now := timestamp()
	members, warnings, err := inv.renderAll(func(n *Node) *value.Value { return n.info(now) })
	if err != nil {
		return nil, err
	}
	var classes, applications *value.Value
	var indexing parallel.Group
	indexing.Go(func() { classes = nodesBy(members, func(m member) *value.Value { return m.Classes }) })
	indexing.Go(func() { applications = nodesBy(members, func(m member) *value.Value { return m.Applications }) })
	indexing.Wait()
	info := value.Record(inventoryInfoKeys, value.Record(value.TextKeys("timestamp"), now),
		viewsByName(members), classes, applications)
	return &Data{info, warnings}, nil
}

// nodesBy maps each name that some member lists to the nodes that list it.
func nodesBy(members []member, names func(member) *value.Value) *value.Value {
	g := newGroups(members)
	for place, m := range members {
		g.addAll(names(m), "", place)
	}
	return g.lists()
}
