package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/iancoleman/orderedmap"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"ferroclass/engine"
	"ferroclass/tests/generate"
)

// TestAnswersAgreeWithRendering asks explain, get and check about every value of many inventories, in this process.
func TestAnswersAgreeWithRendering(t *testing.T) {
	t.Run("real", func(t *testing.T) {
		eachRealInventory(t, func(t *testing.T, root, _ string) { askAbout(t, root) })
	})
	t.Run("example", func(t *testing.T) { askAbout(t, testdata(t, "inventories/example")) })
	t.Run("random", func(t *testing.T) {
		eachSeed(t, func(uint64) generate.Options {
			return generate.Options{Nodes: 6, Classes: 12, Queries: true, Extensions: true}
		}, func(t *testing.T, root string, _ []string) { askAbout(t, root) })
	})
	t.Run("conformance", func(t *testing.T) {
		eachArchive(t, testdata(t, "conformance"), func(t *testing.T, _ string, archive *txtar.Archive) {
			if _, hasNode := (conformanceCase{archive}).file("nodes/n.yml"); hasNode {
				askAbout(t, writeInventory(t, archive.Files))
			}
		})
	})
}

type asker struct {
	*testing.T
	inventory *engine.Inventory
	settings  engine.Settings
	node      string
	files     *sync.Map // name to lines
}

func askAbout(t *testing.T, root string) {
	settings := engine.DefaultSettings()
	if file := engine.FindSettingsFile(root); file != "" {
		if _, err := settings.ReadFile(file); err != nil {
			return
		}
	}
	settings.InventoryBaseURI = root
	inventory, err := engine.Open(settings)
	if err != nil {
		return // a case about such an error
	}
	findings, err := inventory.Check(engine.CheckOptions{})
	require.NoError(t, err)
	failing := map[string]bool{}
	for _, finding := range findings {
		for _, node := range finding.Nodes {
			failing[node] = failing[node] || finding.Severity == engine.SeverityError
		}
	}
	files := new(sync.Map)
	for _, name := range inventory.NodeNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			node, err := inventory.Node(name)
			if err != nil {
				assert.NotZero(t, findings.Count(engine.SeverityError), "check misses: %v", err)
				return
			}
			assert.False(t, failing[name], "check finds an error in a node that renders:\n%s", findings.Text(engine.Style{}))
			asker{t, inventory, settings, name, files}.leaves(nil, node.Parameters().Value())
		})
	}
}

func (a asker) leaves(path []string, rendered any) {
	if members, isMap := rendered.(*orderedmap.OrderedMap); isMap && len(members.Keys()) > 0 {
		for _, key := range members.Keys() {
			if !strings.HasSuffix(key, `\`) { // no path can go on after such a key
				a.leaves(append(path, key), members.Values()[key])
			}
		}
		return
	}
	if items, isList := rendered.([]any); isList {
		for i, item := range items {
			a.leaves(append(path, strconv.Itoa(i)), item)
		}
	}
	if text := a.join(path); text != "" {
		a.ask(text, path[len(path)-1], rendered)
	}
}

func (a asker) join(path []string) string {
	escaped := make([]string, len(path))
	for i, key := range path {
		escaped[i] = strings.ReplaceAll(key, a.settings.Delimiter, `\`+a.settings.Delimiter)
	}
	return strings.Join(escaped, a.settings.Delimiter)
}

func (a asker) ask(path, key string, rendered any) {
	got, err := a.inventory.Get(a.node, path, engine.GetOptions{})
	require.NoError(a, err, path)
	a.requireEqual(rendered, got.Value(), path)

	explanation, err := a.inventory.Explain(a.node, path, engine.ExplainOptions{ShowSecrets: true})
	require.NoError(a, err, path)
	require.NoError(a, explanation.Err(), path)
	record := explanation.Data().Value().(*orderedmap.OrderedMap).Values()
	a.requireEqual(rendered, record["value"], path)

	layers := record["layers"].([]any)
	require.NotEmpty(a, layers, path)
	var last map[string]any
	for _, each := range layers {
		layer := each.(*orderedmap.OrderedMap).Values()
		if a.requireWrittenThere(layer, key, path); layer["effect"] != "ignored" {
			last = layer
		}
	}
	if _, isList := rendered.([]any); !isList && len(record["references"].([]any)) == 0 {
		a.requireEqual(rendered, last["written"], path)
	}
}

func (a asker) requireEqual(want, got any, path string) {
	if !reflect.DeepEqual(want, got) && !strings.Contains(fmt.Sprint(want), "NaN") { // which equals nothing
		require.Equal(a, want, got, path)
	}
}

// unspelled matches the index of an item, and the keys that YAML lets one write in many ways.
var unspelled = regexp.MustCompile(`^([-+0-9].*|True|False|None|.*[^ -~].*)$`)

func (a asker) requireWrittenThere(layer map[string]any, key, path string) {
	file, isInFile := layer["file"].(string)
	if !isInFile {
		require.True(a, strings.HasPrefix(path, "_reclass_") || layer["at"] != nil, "%s has a layer in no file", path)
		return
	}
	if above, isAbove := layer["at"].(string); isAbove {
		key = above[strings.LastIndex(above, a.settings.Delimiter)+1:]
	}
	lines, isRead := a.files.Load(file)
	if !isRead {
		text, err := os.ReadFile(filepath.Join(a.settings.InventoryBaseURI, file))
		require.NoError(a, err)
		lines, _ = a.files.LoadOrStore(file, strings.Split(string(text), "\n"))
	}
	if line := lines.([]string)[layer["line"].(int64)-1]; !unspelled.MatchString(key) {
		require.Contains(a, line, key, "%s in %s:%d", path, file, layer["line"])
	}
}
