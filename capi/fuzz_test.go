package main

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// The operations and fields that name no place, so that a request reaches only the test's own folder.
var (
	confinedOperations = []string{
		"version", "node", "node_names", "class_names", "find_nodes_by_class", "find_nodes_by_resolved_class",
		"find_nodes_by_environment", "search_nodes", "pillar", "top", "explain", "check", "get", "graph", "load", "release",
	}
	confinedFields = []string{"node", "text", "path", "classes", "applications", "pillar", "pillarenv", "notes", "show_secrets", "snapshot"}
)

func confined(t *testing.T, request []byte, settings fields) []byte {
	if !json.Valid(request) {
		return request
	}
	var given map[string]json.RawMessage
	var operation string
	if json.Unmarshal(request, &given) != nil || json.Unmarshal(given["operation"], &operation) != nil ||
		!slices.Contains(confinedOperations, operation) {
		operation = "unknown"
	}
	kept := fields{"operation": operation, "settings": settings}
	for _, name := range confinedFields {
		if field, has := given[name]; has {
			kept[name] = field
		}
	}
	text, err := json.Marshal(kept)
	require.NoError(t, err)
	return text
}

// FuzzRequests varies a request, the node and the class that it is about, and how they merge.
func FuzzRequests(f *testing.F) {
	const node = "classes: [c]\nparameters: {a: {~b: [1], =c: '${d::2}'}, e: '${a}', l: [{id: 1, _delete: true}, --x], q: '$[ exports:x ]'}"
	const class = "applications: [x]\nexports: {x: '${a:c}'}\nparameters: {a: &a {b: x, password: y}, e: *a, l: [{id: 1}]}"
	for i, operation := range confinedOperations {
		request := `{"operation": "` + operation + `", "node": "n", "path": "a:b", "text": "c", "notes": true, "pillar": {"d": {"$": "float", "value": "inf"}}}`
		f.Add([]byte(request), node, class, i%2 == 0)
	}
	root := f.TempDir()
	require.NoError(f, os.Mkdir(filepath.Join(root, "nodes"), 0o755))
	require.NoError(f, os.Mkdir(filepath.Join(root, "classes"), 0o755))
	f.Fuzz(func(t *testing.T, request []byte, node, class string, editsLists bool) {
		require.NoError(t, os.WriteFile(filepath.Join(root, "nodes/n.yml"), []byte(node), 0o644))
		require.NoError(t, os.WriteFile(filepath.Join(root, "classes/c.yml"), []byte(class), 0o644))
		settings := fields{"inventory_base_uri": root, "propagate_pillar_data_to_reclass": true}
		if editsLists {
			maps.Copy(settings, fields{"merge_lists_by": []string{"id"}, "knockout_prefix": "--", "null_deletes": true})
		}
		var reply struct {
			Result json.RawMessage
			Error  *failure
		}
		require.NoError(t, json.Unmarshal(answer(confined(t, request, settings)), &reply), "a reply is strict JSON")
		require.NotEqual(t, reply.Result == nil, reply.Error == nil, "with a result or an error")
		if reply.Error != nil {
			require.NotEqual(t, "internal", reply.Error.Kind, reply.Error.Message)
			require.NotZero(t, reply.Error.Code)
		}
	})
}
