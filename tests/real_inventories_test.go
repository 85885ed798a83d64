package tests

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// TestRealInventories compares public inventories with what Python reclass printed for them.
func TestRealInventories(t *testing.T) {
	eachRealInventory(t, func(t *testing.T, root, stem string) {
		saved := readGzip(t, stem+".want.json.gz")
		want := parseResult(t, saved)

		requireSame(t, want, run(t, root, "ferroclass", "-b", ".", "-o", "json", "--inventory").json(t))
		for node, info := range mapAt(t, want, "nodes").Values() {
			requireSame(t, info, run(t, root, "ferroclass", "-b", ".", "-o", "json", "--nodeinfo", node).json(t), node)
		}

		require.NoError(t, os.WriteFile(filepath.Join(root, "saved.json"), []byte(saved), 0o644))
		require.Contains(t, mustRun(t, root, "ferroclass diff -b . saved.json --exit-code"), "No difference")
	})
}

// eachRealInventory runs a parallel subtest for each, given its folder and its archive's path without .tar.gz.
func eachRealInventory(t *testing.T, test func(t *testing.T, root, stem string)) {
	archives, err := filepath.Glob(filepath.Join(shared(t, "inventories"), "*.tar.gz"))
	require.NoError(t, err)
	require.NotEmpty(t, archives)
	for _, archive := range archives {
		stem := strings.TrimSuffix(archive, ".tar.gz")
		t.Run(filepath.Base(stem), func(t *testing.T) {
			t.Parallel()
			test(t, unpack(t, archive), stem)
		})
	}
}

func unpack(t *testing.T, archive string) (root string) {
	root = emptyFolder(t)
	unpacked := runProgram(t, root, "tar", "-xzf", archive, "--strip-components=1")
	require.Zero(t, unpacked.exit, unpacked.stderr)
	return root
}

func readGzip(t *testing.T, path string) string {
	t.Helper()
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	reader, err := gzip.NewReader(file)
	require.NoError(t, err)
	text, err := io.ReadAll(reader)
	require.NoError(t, err)
	return string(text)
}
