package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type testReply struct {
	Result any
	Error  *failure
}

type fields = map[string]any

func ask(t *testing.T, request fields) (reply testReply) {
	t.Helper()
	text, err := json.Marshal(request)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(answer(text), &reply))
	return reply
}

// numbered writes nodes n00, n01 and so on, whose parameter k is their number, and returns the settings.
func numbered(t *testing.T, count int) (root string, settings fields) {
	root = t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(root, "nodes"), 0o755))
	require.NoError(t, os.Mkdir(filepath.Join(root, "classes"), 0o755))
	for i := range count {
		writeNumbered(t, root, i, i)
	}
	return root, fields{"inventory_base_uri": root}
}

func writeNumbered(t *testing.T, root string, node, k int) {
	require.NoError(t, os.WriteFile(fmt.Sprintf("%s/nodes/n%02d.yml", root, node), fmt.Appendf(nil, "parameters: {k: %d}", k), 0o644))
}

func askNumbered(t *testing.T, settings fields, token any, node int) testReply {
	reply := ask(t, fields{"operation": "node", "settings": settings, "snapshot": token, "node": fmt.Sprintf("n%02d", node)})
	if reply.Error == nil {
		reply.Result = int(reply.Result.(fields)["parameters"].(fields)["k"].(float64))
	}
	return reply
}

func TestSnapshotsAreBoundedAndNeverChange(t *testing.T) {
	root, settings := numbered(t, 1)
	load := func() any { return ask(t, fields{"operation": "load", "settings": settings}).Result }
	reloaded, dropped := load(), load()
	for range mostSnapshots {
		load()
	}
	assert.Len(t, snapshots.kept, mostSnapshots)
	assert.Equal(t, 0, askNumbered(t, settings, reloaded, 0).Result)

	writeNumbered(t, root, 0, 7)
	assert.Equal(t, 0, askNumbered(t, settings, reloaded, 0).Result)
	assert.Equal(t, "stale-snapshot", askNumbered(t, settings, dropped, 0).Error.Kind)
	assert.Equal(t, 7, askNumbered(t, settings, nil, 0).Result)

	ask(t, fields{"operation": "release", "snapshot": reloaded})
	assert.Equal(t, "stale-snapshot", askNumbered(t, settings, reloaded, 0).Error.Kind)
}

func TestRenderingAheadGivesEachNodeItsOwnReply(t *testing.T) {
	const count = 3 * batchSize
	_, settings := numbered(t, count)
	token := ask(t, fields{"operation": "load", "settings": settings}).Result
	for i := range 2 * count {
		for _, node := range []int{i % count, i * 7 % count} {
			require.Equal(t, node, askNumbered(t, settings, token, node).Result)
		}
	}
}

func TestPanicIsAReply(t *testing.T) {
	var reply testReply
	require.NoError(t, json.Unmarshal(replyOf(func() (any, error) { panic("hunter2") }), &reply))
	assert.Equal(t, "internal error: hunter2", reply.Error.Message)
	assert.Equal(t, "internal error", reply.Error.Brief)
}

func TestMalformedPillarIsRefused(t *testing.T) {
	_, settings := numbered(t, 1)
	settings["propagate_pillar_data_to_reclass"] = true
	for _, pillar := range []string{
		`[]`, `{"a": {"$": "date"}}`, `{"a": {"$": "date", "value": "\""}}`, `{"a": {"$": "bytes", "value": "!"}}`,
		`{"a": {"$": "float", "value": "x"}}`, `{"$": "map", "value": [[1]]}`, `{"$": "set", "value": "x"}`,
	} {
		reply := ask(t, fields{"operation": "pillar", "settings": settings, "node": "n00", "pillar": json.RawMessage(pillar)})
		require.NotNil(t, reply.Error, pillar)
		assert.Equal(t, "section", reply.Error.Kind, pillar)
	}
}

func TestAnInventoryThatCannotBeOpenedKeepsItsSecrets(t *testing.T) {
	file := filepath.Join(t.TempDir(), "inventory.yml")
	require.NoError(t, os.WriteFile(file, []byte("name: n\ntype: node\nparameters:\n  password: hunter2: x\n"), 0o644))
	settings := fields{"storage_type": "yaml_file", "inventory_base_uri": file}
	for _, operation := range []string{"explain", "check"} {
		hidden := ask(t, fields{"operation": operation, "settings": settings}).Error.Message
		assert.Contains(t, hidden, "inventory.yml:4", operation)
		assert.NotContains(t, hidden, "hunter2", operation)
		assert.Contains(t, ask(t, fields{"operation": operation, "settings": settings, "show_secrets": true}).Error.Message, "hunter2", operation)
	}
}
