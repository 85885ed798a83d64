package tests

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

var everyMode = flag.Bool("every-mode", false, "try the limits that are slow to reach in every mode too")

// renderingModes resolve the node n0. Those that go on after a failed node come first.
var renderingModes = []string{
	"ferroclass check", "ferroclass --inventory", "ferroclass --nodeinfo n0", "ferroclass-salt --top", "ferroclass-salt --pillar n0",
	"ferroclass-ansible --list", "ferroclass enc n0", "ferroclass get 'n*' a", "ferroclass explain n0 a", "ferroclass diff . .",
}

// runCapped gives a command line 1 GiB, and four threads on any machine.
func runCapped(t *testing.T, root, line string) outcome {
	t.Helper()
	return runShell(t, root, "ulimit -d 1048576 && export GOMAXPROCS=4 && "+line)
}

func assertRefused(t *testing.T, root, line, limit string) {
	t.Helper()
	o := runCapped(t, root, line)
	assert.Equal(t, 65, o.exit, line)
	assert.Regexp(t, `(?s)(classes|nodes).*`+limit, o.stdout+o.stderr, line)
	if o.stderr != "" {
		assert.Empty(t, o.stdout, line)
		assert.Less(t, len(o.stderr), 10_000, line)
	}
}

func TestLimitsHoldInEveryMode(t *testing.T) {
	for _, h := range hostiles() {
		t.Run(h.name, func(t *testing.T) {
			root, modes := writeInventory(t, h.files()), renderingModes
			if h.isCostly && !*everyMode {
				modes = modes[:1]
			}
			for _, mode := range modes {
				assertRefused(t, root, mode+" -b .", h.limit)
			}
			if h.inCascade {
				assertRefused(t, root, "ferroclass cascade --layer project=classes/c.yml", h.limit)
			}
		})
	}
}

const slowPattern = "class_mappings: ['/^(a+)+$/ c']\n"

func slowNodes(count int) (files []txtar.File) {
	for i := range count {
		files = append(files, file(fmt.Sprintf("nodes/%s%d.yml", strings.Repeat("a", 60), i), ""))
	}
	return files
}

func TestOneCostlyNodeIsLeftOutButNotMany(t *testing.T) {
	t.Parallel()
	const asks = "{exports: {x: 1}, parameters: {a: '$[ exports:x ]'}}"
	settings := file("reclass-config.yml", slowPattern+"inventory_ignore_failed_node: true")
	one := writeInventory(t, append(slowNodes(1), settings, file("nodes/n0.yml", asks)))
	assert.Equal(t, "n0:\n  n0: 1\n", runCapped(t, one, "ferroclass get -b . '*' a").stdout)

	many := writeInventory(t, append(slowNodes(200), settings, file("nodes/n0.yml", asks)))
	for _, mode := range []string{"--inventory", "--nodeinfo n0", "check", "graph"} {
		assertRefused(t, many, "ferroclass "+mode+" -b .", "limit of 1s")
	}
}

func TestClassesHaveALimitOfDepth(t *testing.T) {
	t.Parallel()
	files := append(fleet(1, "classes: [c1000]"), file("nodes/fits.yml", "classes: [c999]"), file("classes/c0.yml", ""))
	for i := range 1000 {
		files = append(files, file(fmt.Sprintf("classes/c%d.yml", i+1), fmt.Sprintf("classes: [c%d]", i)))
	}
	root := writeInventory(t, files)
	assert.Zero(t, runCapped(t, root, "ferroclass -b . -n fits").exit)
	for _, mode := range []string{"--inventory", "check", "graph", "explain n0 a"} {
		assertRefused(t, root, "ferroclass "+mode+" -b .", "1000 levels")
	}
}

func TestClassesCannotAddUpWithoutEnd(t *testing.T) {
	t.Parallel()
	large := writeInventory(t, append(fleet(200, "classes:\n"+lines(40, "- c%[1]d")), file("large", strings.Repeat("#\n", 1<<20))))
	for i := range 40 {
		require.NoError(t, os.Symlink("../large", fmt.Sprintf("%s/classes/c%d.yml", large, i+1)))
	}
	assertRefused(t, large, "ferroclass -b . -i", "together larger than the limit of 64 MiB")

	names := append(fleet(200, "classes:\n- wide\n"+strings.Repeat("- ${k1}\n", 10_000)),
		file("classes/wide.yml", "parameters:\n"+lines(10_000, "  k%d: c%d")), file("classes/c0.yml", ""))
	assertRefused(t, writeInventory(t, names), "ferroclass -b . -i", "class names takes more than")
}

func TestExplainHasTheLimitsOfItsNode(t *testing.T) {
	root := writeInventory(t, fleet(1, doubled("'x${b}'", 20)+"parameters: {b: 1, a: *l20 }"))
	assertRefused(t, root, "ferroclass explain -b . n0 a", "512 MiB")
}

func TestAPipeIsNotWaitedOn(t *testing.T) {
	t.Parallel()
	root := writeInventory(t, fleet(1, "classes: [c]"))
	require.NoError(t, syscall.Mkfifo(filepath.Join(root, "classes/c.yml"), 0o644))
	assertRefused(t, root, "ferroclass -b . -i", "not a regular file")
	assertRefused(t, root, "ferroclass cascade --layer project=classes/c.yml", "not a regular file")
}

func TestFoldersThatLinkToEachOtherAreRefused(t *testing.T) {
	t.Parallel()
	root := writeInventory(t, nil)
	for from := range 14 {
		require.NoError(t, os.Mkdir(fmt.Sprint(root, "/classes/", from), 0o755))
		for to := range 14 {
			require.NoError(t, os.Symlink(fmt.Sprint("../", to), fmt.Sprint(root, "/classes/", from, "/", to)))
		}
	}
	assertRefused(t, root, "ferroclass -b . -i", "links between folders")
}

func TestAliasesCannotMultiplyASchema(t *testing.T) {
	t.Parallel()
	root := writeInventory(t, []txtar.File{file("nodes.schema.yml", doubled("{}", 20)+"properties: *l20")})
	assertRefused(t, root, "ferroclass check -b . --schema nodes.schema.yml", "aliases add more than")
}

// Each of these takes minutes if some step is quadratic, or expands what is shared.
func TestLargeInputsBelowTheLimitsAreAnswered(t *testing.T) {
	appending, listed := []txtar.File{}, ""
	for i := range 5000 {
		appending = append(appending, file(fmt.Sprintf("classes/c%d.yml", i), fmt.Sprintf("parameters: {a: [%d]}", i)))
		listed += fmt.Sprintf("c%d,", i)
	}
	tests := strings.Repeat("exports:x == self:b and ", 500) + "exports:x == self:b"
	for name, c := range map[string]struct {
		files         []txtar.File
		command, want string
	}{
		"map":   {fleet(1, "parameters:\n"+lines(200_000, "  k%d: %d")), "get n0 k200000", "199999"},
		"list":  {append(appending, fleet(1, "classes: ["+listed+"]")...), "get n0 a:4999", "4999"},
		"chain": {fleet(1, "parameters:\n  l0: end\n"+lines(5000, "  l%d: ${l%d}")), "get n0 l5000", "end"},
		"compared aliases": {
			fleet(1, doubled("x", 20)+"exports: {x: *l20 }\nparameters: {b: *l20 , a: '$[ if "+tests+" ]'}"), "get n0 a:0", "n0",
		},
		"replaced invalid references": {
			fleet(1, "parameters:\n"+lines(50_000, "  k%d: ${%d")+lines(50_000, "  k%d: %d")), "get n0 k1", "0",
		},
		"faults on one line": {
			fleet(1, "parameters: {"+strings.ReplaceAll(lines(50_000, "k%d: '${m%d}',"), "\n", "")+"}"), "check", `no parameter "m49999"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := runCapped(t, writeInventory(t, c.files), "ferroclass "+c.command+" -b .")
			assert.True(t, strings.Contains(o.stdout, c.want), "%.500s%.500s", o.stdout, o.stderr)
		})
	}
}
