package engine

import (
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAWarmCacheFollowsGitAndKeepsWhatIsUnchanged(t *testing.T) {
	root := t.TempDir()
	commit := func(script string) {
		shell := exec.Command("sh", "-ec", script+"; git add .; git -c user.name=test -c user.email=test@example.com commit -qm edit")
		shell.Dir, shell.Env = root, []string{"HOME=" + root}
		output, err := shell.CombinedOutput()
		require.NoError(t, err, string(output))
	}
	commit("git init -qb master; mkdir n c; echo 'classes: [a]' > n/n.yml; echo 'applications: [first]' > c/a.yml")
	settings, cacheFolder := DefaultSettings(), t.TempDir()
	for name, folder := range map[string]string{"nodes_uri": "n", "classes_uri": "c"} {
		keys := map[string]any{"repo": root, "root": folder, "branch": nil, "cache_dir": cacheFolder, "lock_dir": cacheFolder}
		require.NoError(t, settings.Set(name, keys))
	}
	require.NoError(t, settings.Set("storage_type", "yaml_git"))

	var cache Cache
	earlier, err := cache.Open(settings)
	require.NoError(t, err)
	commit("echo 'applications: [second]' > c/a.yml")
	later, err := cache.Open(settings)
	require.NoError(t, err)
	second, err := later.Node("n")
	require.NoError(t, err)
	first, err := earlier.Node("n")
	require.NoError(t, err)

	assert.Equal(t, []string{"first"}, first.Applications(), "an inventory keeps the commit that it was opened at")
	assert.Equal(t, []string{"second"}, second.Applications())
	assert.Same(t, first.rendered.Own, second.rendered.Own, "the node's file is parsed once")
	_, err = syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
	assert.ErrorIs(t, err, syscall.ECHILD, "no process is left")
}
