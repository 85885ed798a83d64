package manual

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHelpTextStaysText(t *testing.T) {
	if _, err := exec.LookPath("mandoc"); err != nil {
		t.Skip(err)
	}
	lines := []string{`.yml files, <all> *of* them`, `'web*' \fB ~key ^a$ --flag ${a:b}`}
	command := &cobra.Command{Use: "tool", Short: "Do it", Long: lines[0] + "\n\n" + lines[1], Example: "  tool   -x"}
	command.Flags().StringP("format", "f", "text", "the `FORMAT` to write")

	mandoc := exec.Command("sh", "-c", `mandoc -T ascii | sed 's/.\x08//g'`)
	mandoc.Stdin = strings.NewReader(page(command, nil))
	shown, err := mandoc.Output()

	require.NoError(t, err)
	for _, want := range append(lines, "tool   -x", "-f, --format FORMAT", "the FORMAT to write (default text)") {
		assert.Contains(t, string(shown), want)
	}
}
