package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"ferroclass/tests/generate"
)

const printThroughModule = `
import json, sys
sys.path.insert(0, sys.argv[1])
import ferroclass
settings = dict((line.strip().split(": ") for line in open("reclass-config.yml")), inventory_base_uri=".")
inventory = ferroclass.load(**settings)
print(json.dumps({name: {
    "merge_node": inventory.merge_node(name).parameters,
    "ext_pillar": ferroclass.ext_pillar(name, **settings),
    "ext_pillar again": ferroclass.ext_pillar(name, **settings),
} for name in inventory.node_names()}))
`

// TestPythonAgrees checks that the Python module gives each node the parameters that --nodeinfo does.
func TestPythonAgrees(t *testing.T) {
	python, packages := pythonWithModule(t)
	options := func(uint64) generate.Options {
		return generate.Options{Nodes: 6, Classes: 12, Queries: true, Extensions: true}
	}
	eachSeed(t, options, func(t *testing.T, root string, nodes []string) {
		module := runProgram(t, root, python, "-c", printThroughModule, packages).json(t)
		for _, node := range nodes {
			want := mapAt(t, run(t, root, "ferroclass", "--nodeinfo", node, "-b", root, "-o", "json").json(t), "parameters")
			for _, way := range []string{"merge_node", "ext_pillar", "ext_pillar again"} {
				got := mapAt(t, module, node, way)
				got.Delete("__reclass__")
				requireSame(t, want, got, "%s, node %s", way, node)
			}
		}
	})
}

// pythonWithModule returns the interpreter itself, since a version manager's
// shim needs the real home folder, and a folder with the package newly built.
func pythonWithModule(t *testing.T) (python, packages string) {
	executable, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	if err != nil {
		t.Skip(err)
	}
	packages = t.TempDir()
	folder := filepath.Join(packages, "ferroclass")
	require.NoError(t, os.CopyFS(folder, os.DirFS("../python/ferroclass")))
	library := filepath.Join(folder, "libferroclass.so")
	require.NoError(t, os.RemoveAll(library))
	output, err := exec.Command("go", "build", "-trimpath", "-buildmode=c-shared", "-o", library, "../capi").CombinedOutput()
	require.NoError(t, err, "%s", output)
	return string(executable), packages
}
