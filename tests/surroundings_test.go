package tests

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFullDiskIsAnError(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	root := writeInventory(t, fleet(1, "parameters: {a: 1:30}"))
	lines := []string{"ferroclass graph -b .", "ferroclass cascade --layer project=nodes/n0.yml"}
	for _, mode := range renderingModes {
		lines = append(lines, strings.Replace(mode, "diff . .", "diff -o json . .", 1)+" -b .")
	}
	for _, line := range lines {
		o := runShell(t, root, line+" >/dev/full")
		assert.Equal(t, 70, o.exit, line)
		assert.Contains(t, o.stderr, "no space left", line)
	}
}

func TestAnInterruptedOutputIsNoSuccess(t *testing.T) {
	t.Parallel()
	root := writeInventory(t, fleet(1, doubled("x", 16)+"parameters: {a: *l16 }")) // far more than a pipe holds
	for name, interrupt := range map[string]func(*os.Process, io.Closer) error{
		"closed pipe": func(_ *os.Process, pipe io.Closer) error { return pipe.Close() },
		"Ctrl-C":      func(process *os.Process, _ io.Closer) error { return process.Signal(os.Interrupt) },
		"SIGTERM":     func(process *os.Process, _ io.Closer) error { return process.Signal(syscall.SIGTERM) },
	} {
		var stderr strings.Builder
		cmd := exec.Command(filepath.Join(binFolder, "ferroclass"), "-b", root, "-i")
		cmd.Dir, cmd.Env, cmd.Stderr = root, environment(root), &stderr
		pipe, err := cmd.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		_, err = pipe.Read(make([]byte, 1))
		require.NoError(t, err)
		require.NoError(t, interrupt(cmd.Process, pipe))
		assert.Error(t, cmd.Wait(), name)
		assert.Empty(t, stderr.String(), name)
	}
}

func TestWhatCannotBeReadIsNeverEmpty(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"nodes", "nodes/lab", "nodes/lab/m.yml", "classes", "classes/role", "classes/role/web.yml"} {
		for _, mode := range []os.FileMode{0, 0o111} {
			root := writeInventory(t, append(fleet(1, "classes: [role.web]"),
				file("nodes/lab/m.yml", ""), file("classes/role/web.yml", ""), file("reclass-config.yml", "ignore_class_notfound: true")))
			require.NoError(t, os.Chmod(filepath.Join(root, name), mode))
			o := runShell(t, root, withoutPrivilege(t)+"ferroclass -b . -i")
			require.NoError(t, os.Chmod(filepath.Join(root, name), 0o755))
			assert.Equal(t, outcome{exit: 74, stderr: o.stderr}, o, name)
			assert.Regexp(t, name+".*permission denied", o.stderr)
		}
	}
}

// withoutPrivilege returns the start of a command line that file modes bind, even for root.
func withoutPrivilege(t *testing.T) string {
	const prefix = "setpriv --bounding-set -dac_override,-dac_read_search "
	if os.Geteuid() != 0 {
		return ""
	}
	if o := runShell(t, emptyFolder(t), "touch f && chmod 0 f && "+prefix+"test ! -r f"); o.exit != 0 {
		t.Skip("root cannot give up its privilege: ", o.stderr)
	}
	return prefix
}

func TestEditorsFilesChangeNothing(t *testing.T) {
	t.Parallel()
	files := append(fleet(1, "classes: [c]"), file("classes/c.yml", "parameters: {a: 1}"))
	const line = "ferroclass-ansible -b . --list && ferroclass check -b . -v 2>/dev/null && ferroclass graph -b ."
	want := runShell(t, writeInventory(t, files), line)
	require.Zero(t, want.exit, want.stderr)

	for _, name := range []string{"nodes/n0.yml", "classes/c.yml"} {
		for _, form := range []string{".@.swp", ".@.un~", "@~", "#@#", "@.orig", "@.rej", "@.bak", "._@", ".DS_Store", "4913", ".AppleDouble/@"} {
			files = append(files, file(filepath.Join(filepath.Dir(name), strings.Replace(form, "@", filepath.Base(name), 1)), "\x00]"))
		}
	}
	root := writeInventory(t, files)
	for _, lock := range []string{"nodes/.#n0.yml", "classes/.#c.yml"} {
		require.NoError(t, os.Symlink("anna@laptop.4242", filepath.Join(root, lock)))
	}
	got := runShell(t, root, line)
	for _, o := range []*outcome{&want, &got} {
		o.stdout = timestampLine.ReplaceAllString(o.stdout, "")
	}
	assert.Equal(t, want, got)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	const clean = "parameters:\n  city: Zürich\n  motd: |\n    one\n    two\n  port: 80\n"
	ask := func(text string) outcome {
		return runShell(t, writeInventory(t, fleet(1, text)), "ferroclass get -b . n0")
	}
	for _, text := range []string{"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.TrimSpace(clean), "---\n" + clean + "...\n"} {
		assert.Equal(t, ask(clean), ask(text), "%q", text)
	}
	for cause, text := range map[string]string{
		"UTF-16":          "\xff\xfep\x00:\x00",
		"Latin-1":         strings.Replace(clean, "ü", "\xfc", 1),
		"with a tab":      strings.Replace(clean, "  city", "\tcity", 1),
		"merge conflict":  clean + "<<<<<<< HEAD\n  a: 1\n=======\n  a: 2\n>>>>>>> other\n",
		"with a no-break": strings.Replace(clean, "  city", "\u00a0\u00a0city", 1),
		"follows a colon": strings.Replace(clean, "city: ", "city:\u00a0", 1),
		"Markdown":        "```yaml\n" + clean + "```\n",
	} {
		o := ask(text)
		assert.Equal(t, 65, o.exit, cause)
		assert.Contains(t, o.stderr, cause)
	}
	for cause, text := range map[string]string{
		"comma after": `{"type": "object",}`, "no comments": "// nodes\n{}", "Markdown": "```json\n{}\n```", "no-break": "{\"type\":\u00a0\"object\"}",
	} {
		root := writeInventory(t, append(fleet(1, ""), file("s.json", text)))
		assert.Contains(t, runShell(t, root, "ferroclass check -b . --schema s.json").stderr, cause)
	}
}
