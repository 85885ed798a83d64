// Package packaging_test runs the make targets of this folder on copies of the repository.
package packaging_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ferroclass/engine"
)

const release = "ferroclass-" + engine.Version

// shell runs bash scripts in a folder, without the git and make settings of whoever runs the tests.
type shell struct {
	t      *testing.T
	folder string
}

// newCheckout commits a copy of the working tree in source/, and returns a shell there.
func newCheckout(t *testing.T, programs ...string) shell {
	t.Parallel()
	for _, program := range append(programs, "git", "make") {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	if _, err := os.Stat("../.git"); err != nil {
		t.Skip(err)
	}
	source := shell{t, filepath.Join(t.TempDir(), "source")}
	shell{t, ".."}.run(`mkdir "$1"; git -c safe.directory='*' ls-files -z --cached --others --exclude-standard |
		tar -c --null --ignore-failed-read -T - | tar -x --no-same-owner -C "$1"
		cd "$1"; git init -q; git add .; git commit -qm first`, source.folder)
	return source
}

func (s shell) in(folder string) shell { return shell{s.t, filepath.Join(s.folder, folder)} }

func (s shell) try(script string, args ...string) (stdout, stderr string, err error) {
	var out, errOut strings.Builder
	cmd := exec.CommandContext(s.t.Context(), "bash", append([]string{"-euo", "pipefail", "-c", script, "bash"}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.folder, &out, &errOut
	cmd.Env = append(slices.DeleteFunc(os.Environ(), isInherited), "GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_COMMITTER_NAME=test", "EMAIL=test@example.com", "LC_ALL=C")
	err = cmd.Run()
	return strings.TrimSpace(out.String()), errOut.String(), err
}

// `make release GPG_KEY=ID` runs these tests, and exports its arguments to them.
func isInherited(variable string) bool {
	return slices.ContainsFunc([]string{"GIT_", "MAKE", "GPG_KEY=", "REMOTE=", "OBS_", "OSC_", "PREFIX=", "DESTDIR="},
		func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
}

func (s shell) run(script string, args ...string) string {
	s.t.Helper()
	stdout, stderr, err := s.try(script, args...)
	require.NoError(s.t, err, "%s\n%s\n%s", script, stdout, stderr)
	return stdout
}

func (s shell) refuses(script, message string) {
	s.t.Helper()
	_, stderr, err := s.try(script)
	require.Error(s.t, err, script)
	assert.Contains(s.t, stderr, message)
}

// rendersExample runs the three commands of a folder on the example inventory.
func (s shell) rendersExample(bin string) {
	s.t.Helper()
	for _, command := range []string{"ferroclass --nodeinfo", "ferroclass-salt --pillar", "ferroclass-ansible --host"} {
		assert.Contains(s.t, s.run(bin+"/"+command+" web01 -b testdata/inventories/example"), "ntp.fra.example.com")
	}
}

// pythonRendersExample does the same through the Python module in a folder.
func (s shell) pythonRendersExample(packages string) {
	s.t.Helper()
	assert.Equal(s.t, "['ntp.fra.example.com', '10.0.0.9']", s.run(`PYTHONPATH=$1 python3 -B -c 'import ferroclass
print(ferroclass.ext_pillar("web01", inventory_base_uri="testdata/inventories/example")["ntp"]["servers"])'`, packages))
}
