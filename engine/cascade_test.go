package engine_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/iancoleman/orderedmap"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ferroclass/engine"
)

// randomCascade is six sources, one in every other layer, in the working directory.
type randomCascade struct {
	*layerMaker
	options    engine.CascadeOptions
	parameters []*object
}

func eachRandomCascade(t *testing.T, check func(t *testing.T, c *randomCascade)) {
	t.Chdir(t.TempDir())
	for seed := range 200 {
		c := &randomCascade{layerMaker: newLayerMaker(seed)}
		for layer := range slices.Chunk(engine.CascadeLayers(), 2) {
			file := layer[0] + []string{".yaml", ".json"}[c.IntN(2)]
			c.options.Layers = append(c.options.Layers, engine.LayerFile{Layer: layer[0], File: file})
			c.parameters = append(c.parameters, c.object(2))
			save(t, file, map[string]any{"parameters": c.parameters[len(c.parameters)-1]})
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) { check(t, c) })
	}
}

func (c *randomCascade) result(t *testing.T) map[string]any {
	data, err := engine.Cascade(c.options)
	require.NoError(t, err)
	return data.Value().(*object).Values()
}

// after returns what the first sources add up to.
func (c *randomCascade) after(sources int) any {
	var merged any = orderedmap.New()
	for _, parameters := range c.parameters[:sources] {
		merged = plainMerge(merged, parameters)
	}
	return merged
}

func (c *randomCascade) path() string {
	paths := []string{"a", "password", "map", "map:a", "map:map:b", "items", "items:x", "items:y:a", "map:items:z:password"}
	return paths[c.IntN(len(paths))]
}

// eachPath visits every value that has a path.
func eachPath(v any, path string, visit func(path string, v any, isLeaf bool)) {
	isLeaf := true
	if o, isMap := v.(*object); isMap {
		for key, member := range o.Values() {
			eachPath(member, path+":"+key, visit)
			isLeaf = false
		}
	} else if list, isList := v.([]any); isList && allHaveIDs(list) {
		for _, item := range list {
			eachPath(item, fmt.Sprint(path, ":", idOf(item)), visit)
			isLeaf = false
		}
	}
	if path != "" {
		visit(path[1:], v, isLeaf)
	}
}

func valueAt(tree any, path string) (found any) {
	eachPath(tree, "", func(at string, v any, _ bool) {
		if at == path {
			found = v
		}
	})
	return found
}

func written(t *testing.T, data *engine.Data) string {
	var out bytes.Buffer
	require.NoError(t, data.Write(&out, engine.Format{YAML: true}))
	return out.String() + engine.Report(data.Warnings())
}

func TestCascadeFollowsTheRulesAndLeavesNoMarker(t *testing.T) {
	eachRandomCascade(t, func(t *testing.T, c *randomCascade) {
		got := asJSON(t, c.result(t)["resolved_parameters"])
		assert.Equal(t, asJSON(t, c.after(len(c.parameters))), got)
		assert.NotContains(t, got, "_delete")
		assert.NotContains(t, got, ":null")
	})
}

func TestSameFilesGiveTheSameBytes(t *testing.T) {
	eachRandomCascade(t, func(t *testing.T, c *randomCascade) {
		c.lock(t, 0, []string{c.path(), c.path(), c.path()}, nil)
		c.options.AllowOverride = []string{"a", "password", "map", "items"}
		first, err := engine.Cascade(c.options)
		require.NoError(t, err)
		slices.Reverse(c.options.Layers)
		second, err := engine.Cascade(c.options)
		require.NoError(t, err)
		assert.Equal(t, written(t, first), written(t, second))
	})
}

func TestEveryLeafPointsAtTheLastLineThatWroteIt(t *testing.T) {
	eachRandomCascade(t, func(t *testing.T, c *randomCascade) {
		result := c.result(t)
		provenance := result["provenance"].(*object).Values()
		eachPath(result["resolved_parameters"], "", func(path string, v any, isLeaf bool) {
			if !isLeaf {
				return
			}
			require.Contains(t, provenance, path)
			record := provenance[path].(*object).Values()
			delete(provenance, path)
			last := len(c.parameters) - 1
			for valueAt(c.parameters[last], path) == nil {
				last--
			}
			assert.Equal(t, c.options.Layers[last], engine.LayerFile{Layer: record["layer"].(string), File: record["source"].(string)})
			text, err := os.ReadFile(record["source"].(string))
			require.NoError(t, err)
			want := fmt.Sprintf("%q: ", path[strings.LastIndex(path, ":")+1:])
			if scalar, isText := v.(string); isText {
				want += asJSON(t, scalar)
			}
			assert.Contains(t, strings.Split(string(text), "\n")[record["line"].(int64)-1], want)
		})
		assert.Empty(t, provenance)
	})
}

func (c *randomCascade) lock(t *testing.T, source int, paths, allowed []string) {
	var locks []any
	for _, path := range paths {
		locks = append(locks, map[string]any{"path": path, "allow_override": allowed})
	}
	save(t, c.options.Layers[source].File, map[string]any{"parameters": c.parameters[source], "locked": locks})
}

// unordered makes maps compare without the order of their keys.
func unordered(v any) map[string]string {
	leaves := map[string]string{}
	root := orderedmap.New()
	root.Set("", v)
	eachPath(root, "", func(path string, v any, isLeaf bool) {
		if list, isList := v.([]any); isList && !isLeaf {
			for _, item := range list {
				leaves[path] += fmt.Sprint(idOf(item))
			}
		} else if isLeaf {
			leaves[path] = fmt.Sprint(v)
		}
	})
	return leaves
}

func TestALockBlocksJustTheChangesWithoutPermission(t *testing.T) {
	outcomes := map[bool]int{}
	eachRandomCascade(t, func(t *testing.T, c *randomCascade) {
		locker, path, allowed := c.IntN(4), c.path(), c.some("task", "process", "toolchain")
		c.lock(t, locker, []string{path}, allowed)
		isBroken := false
		for later := locker + 1; later < len(c.parameters); later++ {
			changes := !assert.ObjectsAreEqual(unordered(valueAt(c.after(later), path)), unordered(valueAt(c.after(later+1), path)))
			isBroken = isBroken || changes && !slices.Contains(allowed, c.options.Layers[later].Layer)
		}
		outcomes[isBroken]++
		_, err := engine.Cascade(c.options)
		if !isBroken {
			require.NoError(t, err)
			return
		}
		fault, isFault := errors.AsType[*engine.Error](err)
		require.True(t, isFault, "the lock on %s is passed", path)
		assert.Equal(t, "locked", fault.Diagnostics[0].Kind)
		c.options.AllowOverride = []string{path}
		assert.Equal(t, asJSON(t, c.after(len(c.parameters))), asJSON(t, c.result(t)["resolved_parameters"]))
	})
	assert.Greater(t, min(outcomes[true], outcomes[false]), 40)
}

func TestAPlantedSecretIsOnlyInTheParameters(t *testing.T) {
	eachRandomCascade(t, func(t *testing.T, c *randomCascade) {
		result := c.result(t)
		delete(result, "resolved_parameters")
		shown := asJSON(t, result)

		c.options.Export = true
		exported, err := engine.Cascade(c.options)
		require.NoError(t, err)
		shown += written(t, exported)
		for i, source := range c.result(t)["sources"].([]any) {
			if strings.Contains(asJSON(t, c.parameters[i]), planted) {
				assert.Nil(t, source.(*object).Values()["sha256"])
			}
		}
		if history, err := engine.ExplainCascade(c.options, c.path()); err == nil {
			shown += history.Text(engine.Style{Width: 1000}) + written(t, history.Data())
		}
		c.lock(t, 0, []string{c.path(), c.path()}, nil)
		c.options.Strict = true
		_, err = engine.Cascade(c.options)
		assert.NotContains(t, fmt.Sprint(shown, err), planted)
	})
}
