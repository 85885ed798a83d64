package yamlread

import (
	"slices"

	"gopkg.in/yaml.v3"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/value"
)

func isMergeKey(node *yaml.Node) bool {
	key := resolveAlias(node)
	return key.Kind == yaml.ScalarNode && key.Tag == "!!merge"
}

// pairs returns the keys and values of a map in turn, with each << replaced by
// the pairs that it merges. Those come first, so that the map's own win.
func (r *reading) pairs(node *yaml.Node, depth int) ([]*yaml.Node, *diag.Fault) {
	if !slices.ContainsFunc(node.Content, isMergeKey) {
		return node.Content, nil
	}
	return r.appendPairs(nil, node, []*yaml.Node{node}, depth)
}

func (r *reading) appendPairs(out []*yaml.Node, node *yaml.Node, enclosing []*yaml.Node, depth int) ([]*yaml.Node, *diag.Fault) {
	if depth+len(enclosing) > limit.Nesting {
		return nil, value.TooDeep(r.pos(node))
	}
	if r.mergedPairs += 1 + len(node.Content)/2; r.mergedPairs > limit.MergedKeys {
		return nil, diag.New(diag.OverLimit, r.pos(enclosing[0]), "<< copies more than the limit of %d million keys", limit.MergedKeys/1_000_000)
	}
	for i := 0; i < len(node.Content); i += 2 {
		if !isMergeKey(node.Content[i]) {
			continue
		}
		sources := node.Content[i+1 : i+2]
		if list := resolveAlias(sources[0]); list.Kind == yaml.SequenceNode {
			sources = list.Content
		}
		for _, source := range slices.Backward(sources) {
			target := resolveAlias(source)
			if target.Kind != yaml.MappingNode {
				return nil, r.fault(source, "<< takes a map or a list of maps")
			}
			if known, seen := r.anchored[target]; seen && known == nil || slices.Contains(enclosing, target) {
				return nil, r.insideAnchor(source)
			}
			var fault *diag.Fault
			if out, fault = r.appendPairs(out, target, append(enclosing, target), depth); fault != nil {
				return nil, fault
			}
		}
	}
	for i := 0; i < len(node.Content); i += 2 {
		if !isMergeKey(node.Content[i]) {
			out = append(out, node.Content[i], node.Content[i+1])
		}
	}
	return out, nil
}
