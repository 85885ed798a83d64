package tests

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gopkg.in/yaml.v3"

	"ferroclass/tests/generate"
)

// awkward are pieces of text that some reader of YAML takes for something else.
var awkward = strings.Split("a|y|No|off|null|~|true|0|1|07|0o7|0x1F|0b1|1e3|1_0|.5|.inf|.NaN|12:30|2031-03-09|T06:30:00|=|<<|---|...|"+
	" |-|?|:|,|#|&|*|!|>|'|\"|%|@|`|[|]|{|}|\\|/|\t|\n|\r|\x00|\x1b|\x7f|\u0085|\u00a0|\u2028|\ufeff|é|😀|"+strings.Repeat("k", 300), "|")

type randomData struct{ *rand.Rand }

func (r randomData) text() (text string) {
	for range r.IntN(4) {
		text += awkward[r.IntN(len(awkward))]
	}
	return text
}

// value returns some data, and its YAML with every text in quotes.
func (r randomData) value(depth int) (data any, source string) {
	switch kind := r.IntN(8 + min(depth, 1)*4); {
	case kind == 0:
		return nil, "null"
	case kind == 1:
		number := r.Int32() - r.Int32()
		return number, fmt.Sprint(number)
	case kind == 2:
		number := float64(r.IntN(200)-100) * math.Pow10(r.IntN(60)-30)
		return number, strconv.FormatFloat(number, 'e', 17, 64)
	case kind < 8:
		text := r.text()
		return text, strconv.QuoteToASCII(text)
	case kind < 10:
		return r.list(r.IntN(4), depth-1)
	}
	members := map[string]any{}
	for range r.IntN(4) {
		key := r.text()
		member, written := r.value(depth - 1)
		members[key], source = member, source+"? "+strconv.QuoteToASCII(key)+": "+written+", "
	}
	return members, "{" + source + "}"
}

func (r randomData) list(count, depth int) (data any, source string) {
	items, sources := make([]any, count), make([]string, count)
	for i := range items {
		items[i], sources[i] = r.value(depth)
	}
	return items, "[" + strings.Join(sources, ", ") + "]"
}

// eachOutput prints random data in each style, and requires that a reader makes the same JSON of it.
func eachOutput(t *testing.T, format string, read func(output string) string) {
	data, source := randomData{rand.New(rand.NewPCG(*seeds, 0))}.list(100*int(*seeds), 3)
	want, err := json.Marshal(data)
	require.NoError(t, err)
	for _, isPretty := range []bool{true, false} {
		root := writeInventory(t, append(fleet(1, "parameters: {a: "+source+"}"),
			file("reclass-config.yml", fmt.Sprint("pretty_print: ", isPretty))))
		printed := run(t, root, "ferroclass", "get", "n0", "a", "-b", root, "-o", format)
		require.Zero(t, printed.exit, printed.stderr)
		require.JSONEq(t, string(want), read(printed.stdout))
	}
}

func TestJSONReadsBack(t *testing.T) {
	eachOutput(t, "json", func(output string) string { return output })
}

func TestYAMLReadsBackAsYAML12(t *testing.T) {
	eachOutput(t, "yaml", func(output string) string {
		var data any
		require.NoError(t, yaml.Unmarshal([]byte(output), &data))
		text, err := json.Marshal(data)
		require.NoError(t, err)
		return string(text)
	})
}

func TestYAMLReadsBackInPyYAML(t *testing.T) {
	const python = "/usr/bin/python3" // Debian's, with python3-yaml
	if err := exec.Command(python, "-c", "import yaml").Run(); err != nil {
		t.Skip("no PyYAML: ", err)
	}
	eachOutput(t, "yaml", func(output string) string {
		reader := exec.Command(python, "-c", "import json, sys, yaml; json.dump(yaml.safe_load(sys.stdin), sys.stdout)")
		reader.Stdin = strings.NewReader(output)
		text, err := reader.CombinedOutput()
		require.NoError(t, err, "%s", text)
		return string(text)
	})
}

var timestampLine = regexp.MustCompile(`(?m)^ *"?timestamp"?: .*$`)

// TestCoresChangeNothing compares results and errors byte for byte. The nodes are enough to be written in batches.
func TestCoresChangeNothing(t *testing.T) {
	options := func(seed uint64) generate.Options {
		return generate.Options{Nodes: 6 + int(seed%12/11)*300, Classes: 12, Queries: true, Extensions: true, Faults: seed%2 == 0}
	}
	eachSeed(t, options, func(t *testing.T, root string, _ []string) {
		on := func(cores string) outcome {
			o := runShell(t, root, "export GOMAXPROCS="+cores+"; ferroclass check -b .; ferroclass -b . -i -o yaml")
			o.stdout = timestampLine.ReplaceAllString(o.stdout, "")
			return o
		}
		require.Equal(t, on("1"), on("4"))
	})
}
