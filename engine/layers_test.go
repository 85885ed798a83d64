package engine_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/iancoleman/orderedmap"
	"github.com/stretchr/testify/require"
)

// Random layers of parameters, from so few keys and ids that they often meet.

type object = orderedmap.OrderedMap

const planted = "hunter2"

type layerMaker struct {
	*rand.Rand
	texts int
}

func newLayerMaker(seed int) *layerMaker {
	return &layerMaker{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
}

func (m *layerMaker) some(choices ...string) []string {
	m.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
	return choices[:m.IntN(len(choices)+1)]
}

func (m *layerMaker) object(depth int) *object {
	o := orderedmap.New()
	for _, key := range m.some("a", "b", "map", "items", "password") {
		o.Set(key, m.member(key, depth))
	}
	return o
}

// member mostly gives a key the type that its name says.
func (m *layerMaker) member(key string, depth int) any {
	if m.IntN(5) == 0 {
		key = []string{"null", "null", "a", "map", "items", "list"}[m.IntN(6)]
	}
	switch m.texts++; {
	case key == "null":
		return nil
	case key == "map" && depth > 0:
		return m.object(depth - 1)
	case key == "items" && depth > 0:
		return m.items(depth - 1)
	case key == "list":
		return []any{m.IntN(2), nil}
	case key == "password":
		return fmt.Sprint(planted, m.texts)
	case m.IntN(8) == 0:
		return fmt.Sprintf("db://u:%s@h%d", planted, m.texts)
	case m.IntN(2) == 0:
		return "same"
	}
	return fmt.Sprint("v", m.texts)
}

func (m *layerMaker) items(depth int) []any {
	items := []any{}
	for _, id := range m.some("x", "y", "z") {
		item := m.object(depth)
		if item.Set("id", id); m.IntN(4) == 0 {
			item.Set([]string{"_delete", "__delete__"}[m.IntN(2)], m.IntN(3) > 0)
		}
		items = append(items, item)
	}
	return items
}

// save writes JSON, which is YAML too, with each key on a line of its own.
func save(t *testing.T, path string, document any) {
	t.Helper()
	text, err := json.MarshalIndent(document, "", " ")
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, text, 0o644))
}

func asJSON(t *testing.T, v any) string {
	t.Helper()
	text, err := json.Marshal(v)
	require.NoError(t, err)
	return string(text)
}

func idOf(item any) any {
	if o, isMap := item.(*object); isMap {
		return o.Values()["id"]
	}
	return nil
}

func allHaveIDs(list []any) bool {
	return !slices.ContainsFunc(list, func(item any) bool { return idOf(item) == nil })
}

func isMarked(item any) bool {
	o, isMap := item.(*object)
	return isMap && (o.Values()["_delete"] == true || o.Values()["__delete__"] == true)
}

// plainMerge is the rules of a cascade, written in the most direct way.
func plainMerge(earlier, later any) any {
	switch later := later.(type) {
	case *object:
		merged, isMap := earlier.(*object)
		if !isMap {
			merged = orderedmap.New()
		}
		for _, key := range later.Keys() {
			if member := later.Values()[key]; member == nil {
				merged.Delete(key)
			} else if key != "_delete" && key != "__delete__" {
				merged.Set(key, plainMerge(merged.Values()[key], member))
			}
		}
		return merged
	case []any:
		merged, isList := earlier.([]any)
		if !isList || len(later) == 0 || !allHaveIDs(merged) || !allHaveIDs(later) {
			merged = []any{}
		}
		for _, item := range later {
			switch at := slices.IndexFunc(merged, func(old any) bool { return idOf(item) != nil && idOf(old) == idOf(item) }); {
			case at >= 0 && isMarked(item):
				merged = slices.Delete(merged, at, at+1)
			case at >= 0:
				merged[at] = plainMerge(merged[at], item)
			case !isMarked(item):
				merged = append(merged, plainMerge(nil, item))
			}
		}
		return merged
	}
	return later
}
