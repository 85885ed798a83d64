package tests

import (
	"flag"
	"fmt"
	"regexp"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ferroclass/tests/generate"
)

var seeds = flag.Uint64("seeds", 36, "how many random inventories each random test tries")

// eachSeed runs a parallel subtest for each seed, on a random inventory that is shown if it fails.
func eachSeed(t *testing.T, options func(seed uint64) generate.Options, test func(t *testing.T, root string, nodes []string)) {
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed-", seed), func(t *testing.T) {
			t.Parallel()
			inventory := generate.New(seed, options(seed))
			t.Cleanup(func() {
				if t.Failed() {
					t.Log("the inventory:\n", inventory)
				}
			})
			test(t, writeInventory(t, inventory.Files), inventory.Nodes)
		})
	}
}

// TestAgreesWithReclass compares random nodes with Python reclass: the same result, or a refusal by both.
// It asks node by node, because under --inventory reclass leaves queries empty and lets one node affect the next.
func TestAgreesWithReclass(t *testing.T) {
	reclass := shared(t, "reclass")
	if probe := runProgram(t, emptyFolder(t), reclass, "--version"); probe.exit != 0 {
		t.Skip("Python reclass does not run: ", probe.stderr)
	}

	var mutex sync.Mutex
	var rendered, refused, undecided int
	count := func(counter *int) {
		mutex.Lock()
		defer mutex.Unlock()
		*counter++
	}
	t.Cleanup(func() {
		t.Logf("nodes: %d rendered alike, %d refused by both, %d undecided", rendered, refused, undecided)
		if rendered+refused+undecided >= 50 {
			assert.Greater(t, rendered, refused+undecided, "too few nodes render for the comparison to mean much")
		}
	})

	options := func(seed uint64) generate.Options {
		return generate.Options{Nodes: 3, Classes: 12, Queries: seed%2 == 1, Faults: seed%3 != 0}
	}
	eachSeed(t, options, func(t *testing.T, root string, nodes []string) {
		for _, node := range nodes {
			args := []string{"-b", root, "-o", "json", "--nodeinfo", node}
			want, got := runProgram(t, root, reclass, args...), run(t, root, "ferroclass", args...)
			switch {
			case knownDifference.MatchString(want.stdout + want.stderr):
				count(&undecided)
			case want.exit != 0:
				require.Equal(t, 65, got.exit, "reclass refuses %s:\n%s", node, want.stderr)
				count(&refused)
			default:
				requireSame(t, want.json(t), got.json(t), node)
				count(&rendered)
			}
		}
	})
}

// knownDifference matches the outputs of reclass that say nothing about ours: a crash, a value left
// unresolved, and its refusal of a list over a map or the reverse, which no setting lifts.
var knownDifference = regexp.MustCompile(
	`Traceback \(most recent|Value\(|ValueList|all \$\{|Cann?ot merge (list over dictionary|dictionary over list)`)
