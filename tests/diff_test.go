package tests

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ferroclass/tests/generate"
	"ferroclass/tests/jsontree"
)

// TestDiffTurnsOneInventoryIntoTheOther checks that diff misses no change and invents none.
func TestDiffTurnsOneInventoryIntoTheOther(t *testing.T) {
	options := generate.Options{Nodes: 6, Classes: 12, Queries: true, Extensions: true}
	eachSeed(t, func(uint64) generate.Options { return options }, func(t *testing.T, root string, nodes []string) {
		mustRun(t, root, "git init -q && git add . && git commit -qm one")
		other := writeInventory(t, generate.New(*seeds, options).Files)
		render := func(root string) *jsontree.Map {
			return mapAt(t, run(t, root, "ferroclass", "-b", ".", "-o", "json", "--inventory").json(t), "nodes")
		}
		patched, want := render(root), render(other)

		difference := run(t, root, "ferroclass", "diff", "-b", ".", "-o", "json", "--show-secrets", "HEAD", other).json(t)
		changes := difference.Values()["changes"].([]any)
		require.NotEmpty(t, changes)
		for _, change := range changes {
			applyChange(t, patched, mapAt(t, change).Values())
		}
		for _, node := range nodes {
			if slices.Contains(difference.Values()["removed"].([]any), any(node)) {
				require.NotContains(t, want.Keys(), node)
				continue
			}
			mapAt(t, patched, node).Delete("__reclass__")
			mapAt(t, want, node).Delete("__reclass__")
			require.NoError(t, jsontree.Compare(mapAt(t, want, node), mapAt(t, patched, node), jsontree.Nowhere), node)
		}
	})
}

func applyChange(t *testing.T, nodes *jsontree.Map, change map[string]any) {
	path := strings.Split(change["path"].(string), ":")
	path, key := path[:len(path)-1], path[len(path)-1]
	before, hasBefore := change["before"]
	after, hasAfter := change["after"]
	require.True(t, hasBefore != hasAfter || jsontree.Compare(before, after, jsontree.Nowhere) != nil, "no change: %v", change)
	for _, node := range change["nodes"].([]any) {
		parent := mapAt(t, mapAt(t, nodes, node.(string)), path...)
		old, exists := parent.Get(key)
		require.Equal(t, hasBefore, exists, "%v", change)
		require.NoError(t, jsontree.Compare(before, old, jsontree.Nowhere), "%v", change)
		if parent.Delete(key); hasAfter {
			parent.Set(key, after)
		}
	}
}
