package tests

import (
	"testing"

	"github.com/stretchr/testify/require"

	"ferroclass/tests/jsontree"
)

// json requires success, and parses the output as parseResult does.
func (o outcome) json(t *testing.T) *jsontree.Map {
	t.Helper()
	require.Zero(t, o.exit, o.stderr)
	return parseResult(t, o.stdout)
}

// parseResult reads a JSON object and drops its timestamps, which change from run to run.
func parseResult(t *testing.T, text string) *jsontree.Map {
	t.Helper()
	tree, err := jsontree.Parse(text)
	require.NoError(t, err, "not JSON: %.200s", text)
	dropTimestamps(tree)
	return mapAt(t, tree)
}

func dropTimestamps(tree any) {
	switch tree := tree.(type) {
	case *jsontree.Map:
		if metadata, isMap := tree.Values()["__reclass__"].(*jsontree.Map); isMap {
			metadata.Delete("timestamp")
		}
		for _, member := range tree.Values() {
			dropTimestamps(member)
		}
	case []any:
		for _, item := range tree {
			dropTimestamps(item)
		}
	}
}

// mapAt requires a map at a path of keys, and returns it.
func mapAt(t *testing.T, tree any, path ...string) *jsontree.Map {
	t.Helper()
	object, isMap := tree.(*jsontree.Map)
	require.True(t, isMap, "want a map, got %v", tree)
	if len(path) == 0 {
		return object
	}
	require.Contains(t, object.Keys(), path[0])
	return mapAt(t, object.Values()[path[0]], path[1:]...)
}

// requireSame requires two results to agree in type, value and key order.
func requireSame(t *testing.T, want, got any, msgAndArgs ...any) {
	t.Helper()
	require.NoError(t, jsontree.Compare(want, got, jsontree.Everywhere), msgAndArgs...)
}
