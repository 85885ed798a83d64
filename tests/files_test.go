package tests

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

// emptyFolder gives a temporary folder by the path that a program running in it sees.
func emptyFolder(t *testing.T) string {
	t.Helper()
	folder, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	return folder
}

// writeInventory puts files into a temporary folder that has nodes/ and classes/, and returns it.
func writeInventory(t *testing.T, files []txtar.File) string {
	t.Helper()
	root := emptyFolder(t)
	for _, folder := range []string{"nodes", "classes"} {
		require.NoError(t, os.Mkdir(filepath.Join(root, folder), 0o755))
	}
	for _, file := range files {
		path := filepath.Join(root, file.Name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, file.Data, 0o644))
	}
	return root
}

// testdata gives the absolute path of a file or folder in the repository's testdata/.
func testdata(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("..", "testdata", name))
	require.NoError(t, err)
	return path
}

// shared gives the absolute path of name in the folder "shared" beside the repository, which holds
// what may not be committed. Without it the test is skipped.
func shared(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("..", "..", "shared", name))
	require.NoError(t, err)
	if _, err := os.Stat(path); err != nil {
		t.Skip(err)
	}
	return path
}

// eachArchive runs a parallel subtest for every txtar file below folder, named by its path there.
func eachArchive(t *testing.T, folder string, test func(t *testing.T, path string, archive *txtar.Archive)) {
	t.Helper()
	found := false
	require.NoError(t, fs.WalkDir(os.DirFS(folder), ".", func(file string, _ fs.DirEntry, err error) error {
		if name, isArchive := strings.CutSuffix(file, ".txtar"); isArchive {
			found = true
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				path := filepath.Join(folder, file)
				archive, err := txtar.ParseFile(path)
				require.NoError(t, err)
				test(t, path, archive)
			})
		}
		return err
	}))
	require.True(t, found, "no cases in %s", folder)
}
