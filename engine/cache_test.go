package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"ferroclass/engine"
)

// warmFolder is an inventory that one cache is asked about again and again.
type warmFolder struct {
	root  string
	cache engine.Cache
}

func newWarmFolder(t *testing.T) *warmFolder {
	f := &warmFolder{root: t.TempDir()}
	for name, text := range map[string]string{
		"one/nodes/n.yml":         "{classes: [a, deep.b, linked, later], parameters: {own: 1}}",
		"one/nodes/asks.yml":      "parameters: {all: '$[ exports:e ]'}",
		"one/nodes/other.yml":     "{classes: [gives], exports: {e: 'x${given}'}}",
		"one/classes/a.yml":       "parameters: {a: 1}",
		"one/classes/gives.yml":   "parameters: {given: 1}",
		"one/classes/deep/b.yml":  "parameters: {b: 1}",
		"one/outside/first.yml":   "parameters: {l: 1}",
		"one/outside/second.yml":  "parameters: {l: 2}",
		"two/nodes/n.yml":         "parameters: {own: 2}",
		"two/classes/nothing.yml": "",
	} {
		f.write(t, name, text)
	}
	f.link(t, "one/outside/hop", "first.yml")
	f.link(t, "one/classes/linked.yml", "../outside/hop")
	f.link(t, "current", "one")
	for _, folder := range []string{"one/nodes", "one/classes"} { // as an archive leaves them
		require.NoError(t, os.Chtimes(f.path(folder), time.Unix(0, 0), time.Unix(0, 0)))
	}
	return f
}

func (f *warmFolder) path(name string) string { return filepath.Join(f.root, name) }

// write keeps the mtime of a file that is there, as a coarse clock or rsync would.
func (f *warmFolder) write(t *testing.T, name, text string) {
	before, _ := os.Stat(f.path(name))
	require.NoError(t, os.MkdirAll(filepath.Dir(f.path(name)), 0o755))
	require.NoError(t, os.WriteFile(f.path(name), []byte(text), 0o644))
	if before != nil {
		require.NoError(t, os.Chtimes(f.path(name), before.ModTime(), before.ModTime()))
	}
}

func (f *warmFolder) link(t *testing.T, name, target string) {
	require.NoError(t, os.Symlink(target, f.path("new-link")))
	require.NoError(t, os.Rename(f.path("new-link"), f.path(name)))
}

// pillar returns a node's parameters, or its error.
func (f *warmFolder) pillar(t *testing.T, name string) string {
	settings := engine.DefaultSettings()
	settings.InventoryBaseURI, settings.AutomaticParameters, settings.IgnoreClassNotFound = f.path("current"), false, true
	inventory, err := f.cache.Open(settings)
	require.NoError(t, err)
	node, err := inventory.Minion(name, nil)
	if err != nil {
		return err.Error()
	}
	return strings.ReplaceAll(string(node.Parameters().AppendExact(nil)), `"`, "")
}

type cacheChange struct {
	name, node, want string
	make             func(*testing.T, *warmFolder)
}

func writing(name, text string) func(*testing.T, *warmFolder) {
	return func(t *testing.T, f *warmFolder) { f.write(t, name, text) }
}

func renaming(from, to string) func(*testing.T, *warmFolder) {
	return func(t *testing.T, f *warmFolder) { require.NoError(t, os.Rename(f.path(from), f.path(to))) }
}

func removing(name string) func(*testing.T, *warmFolder) {
	return func(t *testing.T, f *warmFolder) { require.NoError(t, os.Remove(f.path(name))) }
}

func linking(name, target string) func(*testing.T, *warmFolder) {
	return func(t *testing.T, f *warmFolder) { f.link(t, name, target) }
}

var cacheChanges = []cacheChange{
	{"class of the same size", "n", "{a:2,b:1,l:1,own:1}", writing("one/classes/a.yml", "parameters: {a: 2}")},
	{"node", "n", "{own:3}", writing("one/nodes/n.yml", "parameters: {own: 3}")},
	{"class that was skipped", "n", "{a:1,b:1,l:1,z:1,own:1}", writing("one/classes/later.yml", "parameters: {z: 1}")},
	{"new node", "new", "{k:1}", writing("one/nodes/in/new.yml", "parameters: {k: 1}")},
	{"class that no node uses", "n", "{a:1,b:1,l:1,own:1}", writing("one/classes/deep/unused.yml", "]")},
	{"renamed class", "n", "{b:1,l:1,a:1,own:1}", renaming("one/classes/a.yml", "one/classes/later.yml")},
	{"replaced class", "n", "{l:1,b:1,own:1}", renaming("one/outside/second.yml", "one/classes/a.yml")},
	{"renamed folder", "n", "{a:1,l:1,own:1}", renaming("one/classes/deep", "one/classes/moved")},
	{"removed class", "n", "{a:1,l:1,own:1}", removing("one/classes/deep/b.yml")},
	{"removed node", "n", "error: node n not found", removing("one/nodes/n.yml")},
	{"link outside the folders", "n", "{a:1,b:1,l:2,own:1}", linking("one/outside/hop", "second.yml")},
	{"link to the inventory", "n", "{own:2}", linking("current", "two")},
	{"other node's exports", "asks", "{all:{other:y1}}", writing("one/nodes/other.yml", "{classes: [gives], exports: {e: 'y${given}'}}")},
	{"other node's class", "asks", "{all:{other:x2}}", writing("one/classes/gives.yml", "parameters: {given: 2}")},
	{"new exporter", "asks", "{all:{new:1,other:x1}}", writing("one/nodes/new.yml", "exports: {e: 1}")},
	{"removed exporter", "asks", "{all:{}}", removing("one/nodes/other.yml")},
}

func (c cacheChange) check(t *testing.T, f *warmFolder) {
	for range 2 {
		require.Equal(t, "{a:1,b:1,l:1,own:1}", f.pillar(t, "n"))
		require.Equal(t, "{all:{other:x1}}", f.pillar(t, "asks"))
	}
	c.make(t, f)
	require.Equal(t, c.want, f.pillar(t, c.node))
}

func TestCacheShowsChangesToYoungFiles(t *testing.T) {
	for _, change := range cacheChanges {
		t.Run(change.name, func(t *testing.T) { change.check(t, newWarmFolder(t)) })
	}
}

// The cache trusts a stat only once the file is three seconds old.
func TestCacheShowsChangesToSettledFiles(t *testing.T) {
	t.Parallel()
	var folders []*warmFolder
	for range cacheChanges {
		folders = append(folders, newWarmFolder(t))
	}
	time.Sleep(3100 * time.Millisecond)
	for i, change := range cacheChanges {
		t.Run(change.name, func(t *testing.T) { change.check(t, folders[i]) })
	}
}

func TestCacheShowsEditsWithinOneTick(t *testing.T) {
	f := newWarmFolder(t)
	for i := range 200 {
		digit := string(rune('0' + i%10))
		f.write(t, "one/classes/a.yml", "parameters: {a: "+digit+"}")
		require.Equal(t, "{a:"+digit+",b:1,l:1,own:1}", f.pillar(t, "n"))
	}
}
