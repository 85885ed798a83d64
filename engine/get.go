package engine

import (
	"slices"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/inherit"
	"ferroclass/engine/internal/pattern"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/spell"
	"ferroclass/engine/internal/value"
)

// GetOptions change [Inventory.Get].
type GetOptions struct {
	Classes, Applications []string // a node must have them all
	Environment           string   // if not empty, it replaces that of a node given by name
}

// IsGlob reports whether Get takes a text for a pattern, unless a node has that very name.
func IsGlob(nodes string) bool { return strings.ContainsAny(nodes, "*?[") }

// Get returns the parameter at a path, written as in a reference, or all
// parameters for an empty path. For a glob it returns a map from each matching
// node that has the path to its value. It never redacts.
func (inv *Inventory) Get(nodes, path string, options GetOptions) (*Data, error) {
	var segments expr.Path
	if path != "" {
		segments = inv.run.Resolve.Syntax.SplitPath(path)
	}
	place, unknown := inv.run.Find(nodes)
	switch fault := inv.checkClassNames(options.Classes); {
	case fault != nil:
		return nil, asError(fault)
	case unknown == nil:
		return inv.getOne(place, segments, &options)
	case IsGlob(nodes):
		return inv.getAll(pattern.CompileGlob(nodes), segments, &options)
	}
	return nil, asError(unknown)
}

func (inv *Inventory) checkClassNames(names []string) *diag.Fault {
	for _, name := range names {
		classes, fault := inv.run.Classes()
		if fault != nil {
			return fault
		}
		if _, found := classes.Find(name); !found && !inv.someNodeHas(name) {
			fault = diag.New(diag.MissingClass, diag.Pos{}, "class %s not found", diag.Clip(name))
			fault.Suggest = func() (diag.Note, bool) {
				return diag.DidYouMean(spell.Name(name, classes.Names()))
			}
			return fault
		}
	}
	return nil
}

// someNodeHas finds a class that only another environment has. A node that is slow to fail may have it.
func (inv *Inventory) someNodeHas(class string) bool {
	for place := range inv.run.Nodes().Entries {
		if chain, fault := inv.run.Chain(place, nil); diag.AnyCostly(fault) || fault == nil && chain.HasClass(class) {
			return true
		}
	}
	return false
}

// lack names the first class or application that a node lacks, if any.
func (o *GetOptions) lack(chain *inherit.Chain) string {
	for _, class := range o.Classes {
		if !chain.HasClass(class) {
			return "class " + class
		}
	}
	for _, application := range o.Applications {
		if !chain.HasApplication(application) {
			return "application " + application
		}
	}
	return ""
}

func (inv *Inventory) getOne(place int, path expr.Path, options *GetOptions) (*Data, error) {
	node, faults := inv.run.Render(place, overrideNamed(options.Environment))
	if faults != nil {
		return nil, asError(faults...)
	}
	if lack := options.lack(node.Chain); lack != "" {
		return nil, asError(diag.New(diag.UnknownKey, diag.Pos{}, "node %s has no %s", node.Node.Name, diag.Clip(lack)))
	}
	found, reached := node.Parameters.Follow(path)
	if reached < len(path) {
		fault := resolve.DeadEnd{Syntax: inv.run.Resolve.Syntax, Segments: path.Texts(), Reached: reached, Parent: found}.Fault()
		fault.Nodes = []string{node.Node.Name}
		return nil, asError(fault)
	}
	return &Data{value: found}, nil
}

func (inv *Inventory) getAll(glob pattern.Glob, path expr.Path, options *GetOptions) (*Data, error) {
	members, warnings, err := inv.renderSome(func(place int) bool {
		if !glob.Matches(inv.run.Nodes().Entries[place].Name) {
			return false
		}
		chain, fault := inv.run.Chain(place, nil)
		return fault != nil || options.lack(chain) == ""
	}, func(node *Node) *value.Value {
		if found, reached := node.rendered.Parameters.Follow(path); reached == len(path) {
			return found
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	// Warnings about other keys would bury the answer. That a node is left out is part of it.
	isRendered := make(map[string]bool, len(members))
	for _, m := range members {
		isRendered[m.Node.Name] = true
	}
	warnings = slices.DeleteFunc(warnings, func(warning *diag.Fault) bool { return isRendered[warning.Nodes[0]] })
	return &Data{viewsByName(slices.DeleteFunc(members, func(m member) bool { return m.view == nil })), warnings}, nil
}
