package entity

import (
	"strconv"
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
func EachLeaf(tree *value.Value, visit func(path []string, leaf *value.Value)) {
	eachLeaf(tree, make([]string, 0, tree.Depth()), visit)
}

func eachLeaf(v *value.Value, path []string, visit func([]string, *value.Value)) {
	if stack, isStack := v.Payload().(*merge.Stack); isStack {
		for _, layer := range stack.AppendLayers(nil) {
			eachLeaf(layer.Value, path, visit)
		}
	} else if len(v.Items()) == 0 {
		visit(path, v)
	}
	for i, item := range v.Items() {
		if v.Kind() == value.Map {
			eachLeaf(item, append(path, v.Keys().List()[i].Text()), visit)
		} else {
			eachLeaf(item, append(path, strconv.Itoa(i)), visit)
		}
	}
}
