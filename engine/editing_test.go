package engine_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ferroclass/engine"
)

// sharedLayer returns a layer in which an inventory and a cascade have the same rules:
// no list without ids, no empty list, and no null or marked item that is not inherited.
func (m *layerMaker) sharedLayer(inherited any, depth int) *object {
	layer, earlier := m.object(0), map[string]any{}
	if o, isMap := inherited.(*object); isMap {
		earlier = o.Values()
	}
	for _, key := range append([]string{}, layer.Keys()...) {
		switch {
		case earlier[key] != nil && m.IntN(3) == 0:
			layer.Set(key, nil)
		case key == "map" && depth > 0:
			layer.Set(key, m.sharedLayer(earlier[key], depth-1))
		case key == "items" && depth > 0:
			var items []any
			for _, id := range append(m.some("x", "y"), "z") {
				item := m.sharedLayer(valueAt(earlier[key], id), depth-1)
				if item.Set("id", id); m.IntN(3) == 0 {
					item.Set("_delete", true)
				}
				items = append(items, item)
			}
			layer.Set(key, items)
		default:
			layer.Set(key, m.IntN(100))
		}
	}
	return layer
}

// Each node lists one class more than the last, so that they share the start of their merges.
func TestAnInventoryEditsAsACascadeDoes(t *testing.T) {
	for seed := range 100 {
		settings := engine.DefaultSettings()
		settings.InventoryBaseURI, settings.AutomaticParameters = t.TempDir(), false
		settings.MergeListsBy, settings.NullDeletes = []string{"id"}, true
		maker := newLayerMaker(seed)
		var merged any
		var classes, wants []string
		for i := range 8 {
			layer := maker.sharedLayer(merged, 2)
			merged, classes = plainMerge(merged, layer), append(classes, fmt.Sprint("c", i))
			wants = append(wants, asJSON(t, merged))
			save(t, filepath.Join(settings.InventoryBaseURI, "classes", classes[i]+".yml"), map[string]any{"parameters": layer})
			save(t, filepath.Join(settings.InventoryBaseURI, "nodes", fmt.Sprint(i, ".yml")), map[string]any{"classes": classes})
		}
		inventory, err := engine.Open(settings)
		require.NoError(t, err)
		for i, want := range wants {
			node, err := inventory.Node(fmt.Sprint(i))
			require.NoError(t, err)
			assert.Equal(t, want, asJSON(t, node.Parameters().Value()), "seed %d, node %d", seed, i)
		}
	}
}
