package engine_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ferroclass/engine"
)

func cascadeOf(t *testing.T, files map[string]string, roots ...string) error {
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
	}
	var options engine.CascadeOptions
	for _, root := range roots {
		options.Layers = append(options.Layers, engine.LayerFile{Layer: "project", File: root})
	}
	_, err := engine.Cascade(options)
	return err
}

func assertOverLimit(t *testing.T, err error, words string) {
	t.Helper()
	fault, isFault := errors.AsType[*engine.Error](err)
	require.True(t, isFault)
	assert.Equal(t, "limit", fault.Diagnostics[0].Kind)
	assert.NotEmpty(t, fault.Diagnostics[0].File)
	assert.ErrorContains(t, err, words)
}

func TestDependenciesHaveALimitOfDepth(t *testing.T) {
	files := map[string]string{"1001.yaml": "{}"}
	for i := range 1001 {
		files[fmt.Sprint(i, ".yaml")] = fmt.Sprintf("depends_on: [%d.yaml]", i+1)
	}
	require.NoError(t, cascadeOf(t, files, "1.yaml"))
	assertOverLimit(t, cascadeOf(t, files, "0.yaml"), "1000 levels")
}

// aliased returns a source whose one key holds ten to the power of levels copies of a value.
func aliased(key, leaf string, levels int) string {
	text := "l0: &l0 " + leaf + "\n"
	for level := 1; level <= levels; level++ {
		var members []string
		for i := range 10 {
			members = append(members, fmt.Sprintf("k%d: *l%d", i, level-1))
		}
		text += fmt.Sprintf("l%d: &l%[1]d {%s}\n", level, strings.Join(members, ", "))
	}
	return text + fmt.Sprintf("parameters: {%s: *l%d}\n", key, levels)
}

func TestSourcesWithinTheLimitsCannotAddUpPastThem(t *testing.T) {
	values := map[string]string{"a.yaml": aliased("a", "[1, 2]", 6), "b.yaml": aliased("b", "[1, 2]", 6)}
	assertOverLimit(t, cascadeOf(t, values, "a.yaml", "b.yaml"), "10 million values")

	long := strings.Repeat("x", 100_000)
	paths := map[string]string{"a.yaml": aliased("? "+long+" ", "1", 4)}
	assertOverLimit(t, cascadeOf(t, paths, "a.yaml"), "256 MiB")
}

func TestAliasesCannotBeMergedWithoutEnd(t *testing.T) {
	files := map[string]string{}
	for i := range 200 {
		files[fmt.Sprint(i, ".yaml")] = aliased("a", "1", 6)
	}
	assertOverLimit(t, cascadeOf(t, files, slices.Sorted(maps.Keys(files))...), "30 million values")
}

func TestAFaultQuotesNothingOfASource(t *testing.T) {
	for _, line := range []string{
		"pw: *hunter2", "pw: !hunter2", "pw: &hunter2 [*hunter2]", `pw: "hunter2\q"`, "pw: hunter2: x", "pw: !!int hunter2",
		"pw: [hunter2", "{hunter2}: 1", "depends_on: ['https://u:hunter2@h/a.yaml']", "parameters: hunter2",
	} {
		err := cascadeOf(t, map[string]string{"a.yaml": "id: a\n" + line}, "a.yaml")
		require.ErrorContains(t, err, "a.yaml:2")
		assert.NotContains(t, err.Error(), planted)
	}
}
