package tests

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata/golden")

var timestamp = regexp.MustCompile(`[A-Z][a-z]{2} [A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d \d{4}`)

// TestGolden replays the transcripts in testdata/golden, whose format docs/testing.md describes.
func TestGolden(t *testing.T) {
	eachArchive(t, testdata(t, "golden"), func(t *testing.T, path string, archive *txtar.Archive) {
		last := len(archive.Files) - 1
		require.True(t, last >= 0 && archive.Files[last].Name == "transcript", "the last file must be the transcript")
		want := string(archive.Files[last].Data)
		require.Regexp(t, `(?m)^\$ `, want, "the transcript has no command")

		got := replay(t, writeInventory(t, archive.Files[:last]), want)
		if *update {
			archive.Files[last].Data = []byte(got)
			require.NoError(t, os.WriteFile(path, txtar.Format(archive), 0o644))
			return
		}
		assert.Equal(t, want, got, "if the change is meant: go test ./tests -run Golden -update")
	})
}

// replay runs the commands of a transcript and writes it anew.
func replay(t *testing.T, root, transcript string) string {
	var out strings.Builder
	for line := range strings.Lines(transcript) {
		command, isCommand := strings.CutPrefix(line, "$ ")
		if !isCommand {
			continue
		}
		got := runShell(t, root, command)
		require.NotRegexp(t, `(?m)^(\$ |-- .* --$)`, got.stdout, "this output would read as part of the case")
		out.WriteString(line)
		writeLines(&out, "", got.stdout)
		writeLines(&out, "! ", got.stderr)
		if got.exit != 0 {
			fmt.Fprintf(&out, "[exit %d]\n", got.exit)
		}
	}
	return strings.ReplaceAll(timestamp.ReplaceAllLiteralString(out.String(), "$TIMESTAMP"), binFolder, "$BIN")
}

func writeLines(out *strings.Builder, prefix, text string) {
	for line := range strings.Lines(text) {
		out.WriteString(prefix + line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n[no final newline]\n")
		}
	}
}
