package entity

import (
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

// salvage reads a section that has invalid references. Each stays plain text, and adds a fault to the entity.
func (r *Reader) salvage(entity *Entity, name string, section yamlread.Section) (*value.Value, *diag.Fault) {
	invalid := map[*value.Value]*diag.Fault{}
	lenient := r.compiled
	lenient.Compile = func(text string, pos diag.Pos) (*value.Value, *diag.Fault) {
		compiled, fault := r.compiled.Compile(text, pos)
		if fault != nil {
			compiled = value.NewString(text, pos)
			invalid[compiled] = fault
		}
		return compiled, nil
	}
	tree, fault := section.Value(&lenient)
	if fault != nil {
		return nil, fault
	}
	EachLeaf(tree, func(path []string, scalar *value.Value) {
		if fault := invalid[scalar]; fault != nil {
			fault.Key = diag.Clip(strings.Join(path, r.plain.Delimiter))
			entity.Faults = append(entity.Faults, r.inSection(fault, name))
			delete(invalid, scalar)
		}
	})
	return tree, nil
}

// EachLeaf visits each value without members in a section, as it is written. The path is only lent.
// A large or unfinished value that aliases repeat counts as a leaf from the second time on.
func EachLeaf(tree *value.Value, visit func(path []string, leaf *value.Value)) {
	eachLeaf(tree, make([]string, 0, tree.Depth()), map[*value.Value]bool{}, visit)
}

func eachLeaf(v *value.Value, path []string, seen map[*value.Value]bool, visit func([]string, *value.Value)) {
	const large = 100
	if v.Count() > large || v.Is(value.Unfinished) && len(v.Items()) > 0 { // a stack hides its size
		if seen[v] {
			visit(path, v)
			return
		}
		seen[v] = true
	}
	if stack, isStack := v.Payload().(*merge.Stack); isStack {
		for _, layer := range stack.AppendLayers(nil) {
			eachLeaf(layer.Value, path, seen, visit)
		}
	} else if len(v.Items()) == 0 {
		visit(path, v)
	}
	for i, item := range v.Items() {
		eachLeaf(item, append(path, v.Segment(i)), seen, visit)
	}
}
