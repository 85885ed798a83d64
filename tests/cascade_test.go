package tests

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestCascadeExample runs the commands of the guide. There, a line of three dots stands for any lines.
func TestCascadeExample(t *testing.T) {
	guide, err := os.ReadFile(testdata(t, "../docs/cascade.md"))
	require.NoError(t, err)
	sessions := regexp.MustCompile("(?s)```console\n\\$ (.*?)\n(.*?)```").FindAllStringSubmatch(string(guide), -1)
	require.NotEmpty(t, sessions)
	for _, session := range sessions {
		got := runShell(t, testdata(t, "cascade/shop"), session[1])
		want := strings.ReplaceAll(regexp.QuoteMeta(session[2]), "\\.\\.\\.\n", "(?s:.*)")
		assert.Regexp(t, "^"+want+"$", got.stdout+got.stderr)
	}
}
