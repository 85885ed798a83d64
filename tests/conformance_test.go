package tests

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"ferroclass/tests/jsontree"
)

// TestConformance runs the cases in testdata/conformance, whose format docs/testing.md describes.
func TestConformance(t *testing.T) {
	eachArchive(t, testdata(t, "conformance"), func(t *testing.T, _ string, archive *txtar.Archive) {
		c := conformanceCase{archive}
		got := c.execute(t)
		for _, secret := range c.lines("want.absent") {
			assert.NotContains(t, got.stdout+got.stderr, secret)
		}
		if _, wantsError := c.file("want.error"); wantsError {
			c.checkError(t, got)
		} else {
			c.checkResult(t, got.json(t))
		}
	})
}

type conformanceCase struct{ *txtar.Archive }

func (c conformanceCase) execute(t *testing.T) outcome {
	root := writeInventory(t, slices.DeleteFunc(slices.Clone(c.Files), func(file txtar.File) bool {
		return strings.HasPrefix(file.Name, "want.")
	}))
	for _, link := range c.headers("link") {
		name, target, _ := strings.Cut(link, " -> ")
		require.NoError(t, os.Symlink(target, filepath.Join(root, name)))
	}
	args := c.header("args", "--nodeinfo n")
	if strings.Fields(args)[0] != "cascade" {
		args += ` --inventory-base-uri "$HOME"`
	}
	// The shell only splits the words: -f turns file name patterns off.
	return runShell(t, root, "set -f; exec "+c.header("command", "ferroclass")+" "+args+" --output json")
}

func (c conformanceCase) checkError(t *testing.T, got outcome) {
	assert.NotZero(t, got.exit)
	assert.Empty(t, got.stdout)
	for _, words := range c.lines("want.error") {
		assert.Contains(t, got.stderr, words)
	}
}

func (c conformanceCase) checkResult(t *testing.T, got *jsontree.Map) {
	text, _ := c.file("want.json")
	want := parseResult(t, text)
	if selected := strings.Fields(c.header("select", "")); len(selected) > 0 {
		keepKeys(got, selected)
	}
	if c.header("extra", "refused") == "ignored" {
		dropExtraKeys(want, got)
	}
	if _, wanted := want.Get("_meta"); !wanted { // reclass-ansible --list has no _meta
		got.Delete("_meta")
	}
	order := inUserData
	if c.header("order", "kept") != "kept" {
		order = jsontree.Nowhere
	}
	require.NoError(t, jsontree.Compare(want, got, order))
}

func (c conformanceCase) headers(name string) (values []string) {
	for line := range strings.SplitSeq(string(c.Comment), "\n") {
		if value, found := strings.CutPrefix(line, name+": "); found {
			values = append(values, value)
		}
	}
	return values
}

func (c conformanceCase) header(name, fallback string) string {
	return append(c.headers(name), fallback)[0]
}

func (c conformanceCase) file(name string) (text string, found bool) {
	for _, file := range c.Files {
		if file.Name == name {
			return string(file.Data), true
		}
	}
	return "", false
}

func (c conformanceCase) lines(name string) []string {
	text, _ := c.file(name)
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

func inUserData(path []string) bool {
	return !slices.Contains(path, "__reclass__") && slices.ContainsFunc(path, func(key string) bool {
		return key == "parameters" || key == "exports" || key == "resolved_parameters"
	})
}

func keepKeys(object *jsontree.Map, keys []string) {
	for _, key := range slices.Clone(object.Keys()) {
		if !slices.Contains(keys, key) {
			object.Delete(key)
		}
	}
}

// dropExtraKeys removes from got the keys that want lacks, except in the user's own data.
func dropExtraKeys(want, got any) {
	switch want := want.(type) {
	case *jsontree.Map:
		if got, isMap := got.(*jsontree.Map); isMap {
			keepKeys(got, want.Keys())
			for key, member := range got.Values() {
				if key != "resolved_parameters" {
					dropExtraKeys(want.Values()[key], member)
				}
			}
		}
	case []any:
		if got, isList := got.([]any); isList && len(got) == len(want) {
			for i := range want {
				dropExtraKeys(want[i], got[i])
			}
		}
	}
}
