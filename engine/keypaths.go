package engine

import (
	"slices"
	"strings"

	"ferroclass/engine/internal/value"
)

// KeyPaths lists the paths of a node's parameters that complete the last segment of a
// start, as a shell needs them. That of a map ends with the delimiter. The node may fail.
func (inv *Inventory) KeyPaths(node, start string) (paths []string) {
	place, fault := inv.run.Find(node)
	if fault != nil {
		return nil
	}
	chain, fault := inv.run.Chain(place, nil)
	if fault != nil {
		return nil
	}
	e := inv.run.Evaluator(place, chain)
	defer e.Release()
	path := e.Syntax.SplitPath(start)
	above := path[:len(path)-1]
	parent, reached, fault := e.Head(above)
	if fault != nil || reached < len(above) || parent.Kind() != value.Map {
		return nil
	}
	for _, key := range parent.Keys().List() {
		if !strings.HasPrefix(key.Text(), path[len(above)].Text()) {
			continue
		}
		whole := append(slices.Clip(above), key.Name)
		text := e.Syntax.JoinPath(whole.Texts())
		switch head, reached, fault := e.Head(whole); {
		case fault == nil && reached < len(whole): // a null has deleted it
		case fault == nil && head.Kind() == value.Map:
			paths = append(paths, text+e.Syntax.Delimiter)
		default:
			paths = append(paths, text)
		}
	}
	return paths
}
