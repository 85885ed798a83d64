package engine

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ferroclass/engine/internal/redact"
)

func TestSecretsAreFollowedThroughReferencesAndQueries(t *testing.T) {
	settings := DefaultSettings()
	settings.InventoryBaseURI, settings.AutomaticParameters = t.TempDir(), false
	for _, folder := range []string{"nodes", "classes"} {
		require.NoError(t, os.Mkdir(filepath.Join(settings.InventoryBaseURI, folder), 0o755))
	}
	require.NoError(t, os.WriteFile(filepath.Join(settings.InventoryBaseURI, "nodes", "n.yml"), []byte(`
exports: {token: hunter2, copy: "${password}", open: "${plain}"}
parameters:
  plain: open
  password: hunter2
  secrets: {a: hunter2, b: "${plain}", c: {d: "${plain}"}, auth_ref: open}
  items: [{id: db-password, v: hunter2}]
  db: {password: hunter2}
  users: {hunter2: found}
  shown:
    lone: ${password}
    text: a${shown:lone}
    printed: a${db}
    whole: ${secrets}
    merged: ${secrets}
    ~merged: ${secrets:c}
    item: ${items:0:v}
    path: ${users:${password}}
    default: ${none::a${password}}
    byName: $[ exports:token ]
    byCopy: $[ exports:copy ]
    open: $[ exports:open ]
    same: ${plain}
`), 0o644))
	inventory, err := Open(settings)
	require.NoError(t, err)
	plain, err := inventory.Node("n")
	require.NoError(t, err)
	tracked, err := (&Inventory{run: inventory.run.TrackingSecrets()}).Node("n")
	require.NoError(t, err)

	assert.Equal(t, plain.rendered.Parameters.String(), tracked.rendered.Parameters.String())
	assert.Equal(t, "{'lone': '<redacted>', 'text': '<redacted>', 'printed': '<redacted>', "+
		"'whole': {'a': '<redacted>', 'b': '<redacted>', 'c': {'d': '<redacted>'}, 'auth_ref': 'open'}, "+
		"'merged': {'d': '<redacted>'}, 'item': '<redacted>', 'path': '<redacted>', 'default': '<redacted>', "+
		"'byName': {'n': '<redacted>'}, 'byCopy': {'n': '<redacted>'}, 'open': {'n': 'open'}, 'same': 'open'}",
		redact.Scope{}.Value(tracked.rendered.Parameters).Get("shown").String())
}
