package tests

import (
	"testing"

	"ferroclass/tests/generate"
	"ferroclass/tests/jsontree"
)

// TestModesAgree checks that a node has the same parameters however it is asked for.
func TestModesAgree(t *testing.T) {
	options := func(uint64) generate.Options {
		return generate.Options{Nodes: 6, Classes: 12, Queries: true, Extensions: true}
	}
	eachSeed(t, options, func(t *testing.T, root string, nodes []string) {
		ask := func(command string, args ...string) *jsontree.Map {
			return run(t, root, command, append(args, "-b", root, "-o", "json")...).json(t)
		}
		inventory, list := ask("ferroclass", "--inventory"), ask("ferroclass-ansible", "--list")
		for _, node := range nodes {
			info := ask("ferroclass", "--nodeinfo", node)
			requireSame(t, info, mapAt(t, inventory, "nodes", node), "--inventory, node %s", node)
			for mode, parameters := range map[string]*jsontree.Map{
				"--pillar": ask("ferroclass-salt", "--pillar", node),
				"--host":   ask("ferroclass-ansible", "--host", node),
				"--list":   mapAt(t, list, "_meta", "hostvars", node),
			} {
				parameters.Delete("__reclass__")
				requireSame(t, mapAt(t, info, "parameters"), parameters, "%s, node %s", mode, node)
			}
		}
	})
}
