package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ferroclass/tests/jsontree"
)

func renderExample(t *testing.T, name string) *jsontree.Map {
	return run(t, emptyFolder(t), "ferroclass", "-b", testdata(t, "inventories/"+name), "-o", "json", "--inventory").json(t)
}

func TestExample(t *testing.T) {
	nodes := mapAt(t, renderExample(t, "example"), "nodes")
	parameters := func(node, key string) *jsontree.Map { return mapAt(t, nodes, node, "parameters", key) }

	requireSame(t, parseResult(t, `{"servers": ["ntp.fra.example.com", "10.0.0.9"]}`), parameters("web01", "ntp"))
	requireSame(t, parseResult(t, `{"server_name": "web02.fra.example.com", "listen": "192.0.2.12:443", "workers": 2}`),
		parameters("web02", "nginx"))
	requireSame(t, parseResult(t, `{"web01": "192.0.2.11", "web02": "192.0.2.12"}`),
		mapAt(t, parameters("db01", "postgresql"), "clients"))
	assert.Equal(t, []any{"sshd", "nginx"}, mapAt(t, nodes, "web03").Values()["applications"])
}

func TestExampleFileHoldsTheSameData(t *testing.T) {
	folders, file := renderExample(t, "example"), renderExample(t, "example_file")
	for _, inventory := range []*jsontree.Map{folders, file} {
		for _, node := range mapAt(t, inventory, "nodes").Values() {
			mapAt(t, node, "__reclass__").Delete("uri")
		}
	}
	requireSame(t, folders, file)
}
