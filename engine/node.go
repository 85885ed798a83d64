package engine

import (
	"slices"

	"ferroclass/engine/internal/render"
	"ferroclass/engine/internal/value"
)

// Node is one node, merged and resolved.
type Node struct{ rendered *render.Node }

// Name returns the node's name.
func (n *Node) Name() string { return n.rendered.Node.Name }

// Environment returns the node's environment.
func (n *Node) Environment() string { return n.environment().String() }

func (n *Node) environment() *value.Value { return n.rendered.Environment.Plain }

// Classes returns the classes that the node and its classes list, in reclass's order.
func (n *Node) Classes() []string { return texts(n.rendered.Classes) }

// Applications returns the node's applications.
func (n *Node) Applications() []string { return texts(n.rendered.Applications) }

// Parameters returns the node's parameters.
func (n *Node) Parameters() *Data { return n.data(n.rendered.Parameters) }

// Exports returns the node's exports.
func (n *Node) Exports() *Data { return n.data(n.rendered.Exports) }

func (n *Node) data(v *value.Value) *Data { return &Data{v, n.rendered.Warnings()} }

// parametersWith returns the parameters, and then metadata as __reclass__, which replaces a parameter of that name.
func (n *Node) parametersWith(metadata *value.Value) *value.Value {
	parameters := n.rendered.Parameters
	keys := parameters.Keys().Extended(1)
	items := append(slices.Clip(parameters.Items()), metadata)
	if place, isNew := keys.Add(metadataKey); !isNew {
		items[place], items = metadata, items[:len(items)-1]
	}
	return value.NewMap(keys, items, parameters.Pos())
}

func texts(list *value.Value) []string {
	all := make([]string, len(list.Items()))
	for i, item := range list.Items() {
		all[i] = item.Text()
	}
	return all
}
