package inherit

import (
	"strings"
	"unicode/utf8"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// WithPillar returns a hierarchy of the same files in which every node gets a
// plain map as a further layer, read as a file's parameters are.
func (h *Hierarchy) WithPillar(pillar *value.Value) (*Hierarchy, *diag.Fault) {
	layer, fault := h.interpret(pillar)
	if fault != nil {
		return nil, fault
	}
	options := *h.Options
	options.Pillar = h.Resolve.Rules.Open(h.Resolve.Rules.Prepare(layer))
	return New(h.snapshot, &options, h.readAhead != nil), nil
}

// interpret finds the references in texts and the marks of keys.
func (o *Options) interpret(v *value.Value) (*value.Value, *diag.Fault) {
	if v.Kind() == value.String {
		return o.Resolve.Syntax.Compile(v.Text(), v.Pos())
	}
	if !v.Kind().IsContainer() {
		return v, nil
	}
	items := make([]*value.Value, len(v.Items()))
	for i, item := range v.Items() {
		var fault *diag.Fault
		if items[i], fault = o.interpret(item); fault != nil {
			return nil, o.below(v, i, fault)
		}
	}
	if v.Kind() == value.List {
		return v.WithItems(items), nil
	}
	keys := value.NewKeys(len(items))
	for _, key := range v.Keys().List() {
		first, _ := utf8.DecodeRuneInString(key.Text())
		keys.Add(value.NewKey(key.Kind(), key.Text(), strings.ContainsRune(o.Resolve.YAML.Marks, first), key.Pos()))
	}
	return value.NewMap(keys, items, v.Pos()), nil
}

// below puts the key or index of a container's member before a fault's path.
func (o *Options) below(container *value.Value, index int, fault *diag.Fault) *diag.Fault {
	path := container.Segment(index)
	if fault.Key != "" {
		path += o.Resolve.Syntax.Delimiter + fault.Key
	}
	fault.Key = diag.Clip(path)
	return fault
}
