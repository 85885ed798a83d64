package tests

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

// findings runs check, and returns "rule file:line" for each finding.
func findings(t *testing.T, root string, args ...string) (found []string, exit int) {
	got := run(t, root, "ferroclass", append([]string{"check", "-b", ".", "-o", "json"}, args...)...)
	var records []struct {
		Rule, File string
		Line       int
	}
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &records), got.stderr)
	for _, record := range records {
		found = append(found, fmt.Sprintf("%s %s:%d", record.Rule, record.File, record.Line))
	}
	return found, got.exit
}

func TestCheckIsQuietOnRealInventories(t *testing.T) {
	eachRealInventory(t, func(t *testing.T, root, _ string) {
		found, exit := findings(t, root)
		assert.Zero(t, exit)
		assert.LessOrEqual(t, len(found), 8, found)
	})
}

// TestCheckFindsPlantedFaults breaks files that the same nodes have, so that each fault could hide the others.
func TestCheckFindsPlantedFaults(t *testing.T) {
	root := unpack(t, shared(t, "inventories/opnfv-fuel.tar.gz"))
	want, _ := findings(t, root)
	// The new lines go after the first that reads as after, and the last of them is at fault.
	plant := func(rule, class, after string, added ...string) {
		file := "classes/" + class + ".yml"
		text, err := os.ReadFile(filepath.Join(root, file))
		require.NoError(t, err)
		lines := strings.Split(string(text), "\n")
		at := slices.Index(lines, after) + 1
		require.NotZero(t, at, file)
		require.NoError(t, os.WriteFile(filepath.Join(root, file), []byte(strings.Join(slices.Insert(lines, at, added...), "\n")), 0o644))
		if rule != "" {
			want = append(want, fmt.Sprintf("%s %s:%d", rule, file, at+len(added)))
		}
	}
	const top = "parameters:"
	plant("", "system/linux/system/repo/mcp/openstack", top, "  =fixed: 1", "  table: {a: 1}", "  list: [1]")
	plant("render", "system/nova/control/cluster", top, "  typo: ${_param:cluster_vip_addr}")
	plant("render", "system/glance/control/cluster", top, "  fixed: 2")
	plant("render", "system/heat/server/cluster", top, "  list: null")
	plant("render", "system/cinder/control/cluster", top, "  loop: ${loop}")
	plant("render", "system/keystone/server/cluster", "classes:", "- service.keystone.nothing")
	plant("render", "system/memcached/server/single", "classes:", "\tbroken")
	plant("render", "service/nova/support", top, "  open: ${_param:x")
	plant("schema", "service/glance/support", top, "  workers: many")
	plant("duplicate-key", "service/heat/support", top, "  twice: 1", "  twice: 2")
	plant("ambiguous-scalar", "service/cinder/support", top, "  release: 16.10")
	plant("type-change", "system/keystone/server/wsgi", top, "  table: none")
	plant("unknown-section", "service/keystone/support", top, "  a: 1", "parameter:")
	require.NoError(t, os.WriteFile(filepath.Join(root, "schema.yml"), []byte("properties: {workers: {type: integer}}"), 0o644))

	got, exit := findings(t, root, "--schema", "schema.yml")
	assert.Equal(t, 65, exit)
	assert.ElementsMatch(t, want, got)
}

// TestExplainStaysSmall follows references that chain for thousands of steps, and that double at each of many.
func TestExplainStaysSmall(t *testing.T) {
	var node strings.Builder
	node.WriteString("parameters:\n  chain0: end\n  a0: ''\n  b0: ''\n")
	for i := 1; i <= 5000; i++ {
		fmt.Fprintf(&node, "  chain%d: ${chain%d}\n", i, i-1)
	}
	for i := 1; i <= 100; i++ {
		fmt.Fprintf(&node, "  a%[1]d: ${a%[2]d}${b%[2]d}\n  b%[1]d: ${a%[2]d}${b%[2]d}\n", i, i-1)
	}
	root := writeInventory(t, []txtar.File{{Name: "nodes/n.yml", Data: []byte(node.String())}})
	for path, references := range map[string]int{"chain5000": 5000, "a100": 200} {
		assert.Len(t, run(t, root, "ferroclass", "explain", "-b", ".", "n", path, "-o", "json").json(t).Values()["references"], references)
		assert.Less(t, strings.Count(run(t, root, "ferroclass", "explain", "-b", ".", "n", path).stdout, "\n"), 20)
	}
	assert.Contains(t, run(t, root, "ferroclass", "explain", "-b", ".", "n", "chain5000").stdout, "${chain0} is end")
}
