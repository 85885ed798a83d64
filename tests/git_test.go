package tests

import (
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

// gitInventory returns a folder with the repository "repo", whose node n has the application "first".
func gitInventory(t *testing.T) string {
	t.Helper()
	t.Parallel()
	root := writeInventory(t, txtar.Parse([]byte(`
-- repo/nodes/n.yml --
classes: [a]
-- repo/classes/a.yml --
applications: [first]
`)).Files)
	mustRun(t, root, "cd repo && git init -qb master && git add . && git commit -qm first")
	useRepository(t, root, "repo: 'file://"+root+"/repo'")
	return root
}

func useRepository(t *testing.T, root, keys string) {
	t.Helper()
	settings := fmt.Sprintf("storage_type: yaml_git\nnodes_uri: {root: nodes, %s}\nclasses_uri: {root: classes, branch: master, %[1]s}\n", keys)
	require.NoError(t, os.WriteFile(filepath.Join(root, "reclass-config.yml"), []byte(settings), 0o644))
}

func mustRun(t *testing.T, root, line string) string {
	t.Helper()
	got := runShell(t, root, line)
	require.Zero(t, got.exit, "%s\n%s", line, got.stderr)
	return got.stdout
}

const commitSecond = "cd repo && echo 'applications: [second]' > classes/a.yml && git commit -qam second"

func TestGitIsFetchedByManyProcessesAtOnce(t *testing.T) {
	root := gitInventory(t)
	for _, want := range []string{"- first", "- second"} { // they clone, then they fetch
		var all sync.WaitGroup
		for range 6 {
			all.Go(func() {
				got := run(t, root, "ferroclass", "-f", "n")
				assert.Contains(t, got.stdout, want, got.stderr)
			})
		}
		all.Wait()
		runShell(t, root, commitSecond)
	}
}

func TestGitRecoversFromAProcessKilledInMidFetch(t *testing.T) {
	root := gitInventory(t)
	// The serving side stalls while the file "stall" exists.
	mustRun(t, root, `git config --global uploadpack.packObjectsHook \
		'f() { touch ~/stalled; while test -e ~/stall; do sleep 0.05; done; "$@"; }; f'`)
	killInMidFetch := func() {
		mustRun(t, root, "rm -f stalled; touch stall")
		victim := exec.Command(filepath.Join(binFolder, "ferroclass"), "-f", "n")
		victim.Dir, victim.Env = root, environment(root)
		require.NoError(t, victim.Start())
		require.Eventually(t, func() bool {
			_, err := os.Stat(filepath.Join(root, "stalled"))
			return err == nil
		}, timeLimit, 10*time.Millisecond)
		require.NoError(t, victim.Process.Kill())
		require.Error(t, victim.Wait())
		mustRun(t, root, "rm stall")
	}

	killInMidFetch()
	assert.Contains(t, mustRun(t, root, "ferroclass -f n"), "- first")

	mustRun(t, root, commitSecond)
	killInMidFetch()
	mustRun(t, root, "cd .reclass/cache/git/*repo && touch packed-refs.lock shallow.lock refs/heads/master.lock") // as after a power cut
	assert.Contains(t, mustRun(t, root, "ferroclass -f n"), "- second")
}

func TestGitPasswordInAURLReachesOnlyTheServer(t *testing.T) {
	root := gitInventory(t)
	git, err := exec.LookPath("git")
	require.NoError(t, err)
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "deploy" || password != "hunter2/@'$x" {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, r)
	}))
	defer server.Close()
	attempt := func(login string) outcome {
		useRepository(t, root, fmt.Sprintf("repo: %q", strings.Replace(server.URL, "://", "://"+login, 1)+"/repo"))
		got := runShell(t, root, "no_proxy=127.0.0.1 GIT_TRACE=$PWD/arguments ferroclass -n n")
		assert.NotContains(t, got.stdout+got.stderr, "hunter2")
		return got
	}

	for _, login := range []string{"deploy:hunter2%2F%40'$x@", "deploy:hunter2/@'$x@"} {
		got := attempt(login)
		assert.Contains(t, got.stdout, "uri: git_fs://"+server.URL+"/repo master nodes/n.yml", got.stderr)
	}
	assert.Contains(t, attempt("deploy:hunter2@").stderr, "Authentication failed")
	assert.Contains(t, attempt("").stderr, "terminal prompts disabled")
	assert.NotContains(t, mustRun(t, root, "find .reclass; cat arguments .reclass/cache/git/*/config"), "hunter2")
	assert.Equal(t, 74, attempt("hunter2@").exit, "a token in place of the user's name")
}

func TestGitOverSSHWithAKeyAndItsPassPhrase(t *testing.T) {
	const sshd = "/usr/sbin/sshd"
	if _, err := os.Stat(sshd); err != nil {
		t.Skip(err)
	}
	root := gitInventory(t)
	if runShell(t, root, `"$(getent passwd "$(id -u)" | cut -d: -f7)" -c true`).exit != 0 {
		t.Skip("this account has no login shell")
	}
	if os.Geteuid() == 0 {
		require.NoError(t, os.MkdirAll("/run/sshd", 0o755)) // which the service would make
	}
	mustRun(t, root, `ssh-keygen -qt ed25519 -N '' -f host && ssh-keygen -qt ed25519 -a 1 -N 'hunter2 $x' -f "my key"`)
	attempt := func(checksHost, password string) outcome {
		useRepository(t, root, fmt.Sprintf("repo: 'git+ssh://server:%s/repo', privkey: my key, pubkey: my key.pub, password: %s", root, password))
		// The server runs on a pipe, so there is no port.
		config := fmt.Sprintf("ProxyCommand %s -i -f /dev/null -h %s/host -o StrictModes=no -o UsePAM=yes -o 'AuthorizedKeysFile \"%[2]s/my key.pub\"'\n"+
			"UserKnownHostsFile /dev/null\nStrictHostKeyChecking %s\n", sshd, root, checksHost)
		require.NoError(t, os.WriteFile(filepath.Join(root, "ssh_config"), []byte(config), 0o600))
		got := runShell(t, root, `GIT_SSH_COMMAND="ssh -F $PWD/ssh_config" GIT_TRACE=$PWD/arguments ferroclass -f n`)
		assert.NotContains(t, got.stderr+mustRun(t, root, "cat arguments"), "hunter2")
		return got
	}

	got := attempt("no", "hunter2 $x")
	assert.Contains(t, got.stdout, "- first", got.stderr)
	assert.Contains(t, attempt("no", "hunter2").stderr, "Permission denied")
	assert.Contains(t, attempt("no", "null").stderr, "Permission denied")
	assert.Contains(t, attempt("ask", "hunter2 $x").stderr, "Host key verification failed")
}
