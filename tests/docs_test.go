package tests

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ferroclass/engine"
)

func readPage(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// manual maps the path of each page to its text.
func manual(t *testing.T) map[string]string {
	t.Helper()
	pages := map[string]string{}
	for _, pattern := range []string{"../*.md", "../*/*.md"} {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		for _, path := range paths {
			if !strings.HasPrefix(path, "../.") {
				pages[path] = readPage(t, path)
			}
		}
	}
	return pages
}

var (
	consoleBlock   = regexp.MustCompile("(?s)```console\n\\$ (.*?)```")
	markdownLink   = regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`)
	heading        = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnAnchor  = regexp.MustCompile(`[^\w -]`)
	flagInHelp     = regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)`)
	commandsInHelp = regexp.MustCompile(`(?s)Available Commands:\n(.*?)\n\n`)
)

// requireSessionsHold runs the commands in a page's console blocks. There, a line of three dots stands for any lines.
func requireSessionsHold(t *testing.T, page, folder string) {
	t.Helper()
	blocks := consoleBlock.FindAllStringSubmatch(readPage(t, page), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		for session := range strings.SplitSeq(strings.ReplaceAll(block[1], "\n$ ", "\n\x00"), "\x00") {
			command, output, _ := strings.Cut(session, "\n")
			got := runShell(t, folder, command)
			want := strings.ReplaceAll(regexp.QuoteMeta(output), "\\.\\.\\.\n", "(?s:.*)")
			assert.Regexp(t, "^"+want+"$", got.stdout+got.stderr, command)
		}
	}
}

func TestDocsShowTheCascadeExample(t *testing.T) {
	requireSessionsHold(t, "../docs/cascade.md", testdata(t, "cascade/shop"))
}

func TestDocsShowTheExampleInTheReadme(t *testing.T) {
	root := emptyFolder(t)
	require.NoError(t, os.CopyFS(root, os.DirFS(testdata(t, "inventories/example"))))
	mustRun(t, root, "git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm example")
	requireSessionsHold(t, "../README.md", root)
}

func TestDocsListEverySettingOnce(t *testing.T) {
	var defined, documented []string
	for field := range reflect.TypeFor[engine.Settings]().Fields() {
		if name, isSetting := field.Tag.Lookup("setting"); isSetting {
			defined = append(defined, name)
		}
	}
	for _, row := range regexp.MustCompile("(?m)^\\| `(.*?)` \\|").FindAllStringSubmatch(readPage(t, "../docs/settings.md"), -1) {
		documented = append(documented, strings.Split(row[1], "`, `")...)
	}
	assert.ElementsMatch(t, defined, documented)
}

func TestDocsNameEveryFlag(t *testing.T) {
	var all strings.Builder
	for _, text := range manual(t) {
		all.WriteString(text)
	}
	root := emptyFolder(t)
	commands := []string{"ferroclass", "ferroclass-salt", "ferroclass-ansible"}
	for line := range strings.Lines(commandsInHelp.FindStringSubmatch(mustRun(t, root, "ferroclass --help"))[1]) {
		commands = append(commands, "ferroclass "+strings.Fields(line)[0])
	}
	for _, command := range commands {
		flags := flagInHelp.FindAllStringSubmatch(mustRun(t, root, command+" --help"), -1)
		require.NotEmpty(t, flags, command)
		for _, flag := range flags {
			assert.True(t, regexp.MustCompile(flag[1]+`[^\w-]`).MatchString(all.String()), "%s %s is in no page", command, flag[1])
		}
	}
}

func TestDocsMapTheEngine(t *testing.T) {
	page := readPage(t, "../docs/architecture.md")
	packages, err := os.ReadDir("../engine/internal")
	require.NoError(t, err)
	for _, each := range packages {
		assert.True(t, strings.Contains(page, "`"+each.Name()+"`"), "the architecture lacks the package %s", each.Name())
	}
	for _, file := range regexp.MustCompile("`(\\w+\\.go)`").FindAllStringSubmatch(page, -1) {
		assert.FileExists(t, filepath.Join("../engine", file[1]))
	}
}

func TestDocsLinkToWhatExists(t *testing.T) {
	for path, text := range manual(t) {
		for _, link := range markdownLink.FindAllStringSubmatch(text, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			if _, err := os.Stat(target); assert.NoError(t, err, path) && link[2] != "" {
				assert.Contains(t, anchorsOf(readPage(t, target)), link[2], "%s links to %s", path, link[0])
			}
		}
	}
}

func anchorsOf(page string) (anchors []string) {
	for _, title := range heading.FindAllStringSubmatch(page, -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
	}
	return anchors
}
