// Package generate makes random inventories in which many classes collide on few keys.
package generate

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"golang.org/x/tools/txtar"
)

// Options shape an inventory. Without Faults every node renders. Without Extensions the inventory
// keeps clear of what Python reclass lacks or silently gets wrong.
type Options struct {
	Nodes, Classes int
	Queries        bool // exports are always there
	Faults         bool // rare missing references, changed constants and conflicts of types
	Extensions     bool // defaults, list indexes, queries in text, merges over any map
}

// Inventory is a folder's worth of files: reclass-config.yml, classes/ and nodes/.
type Inventory struct {
	Files []txtar.File
	Nodes []string
}

// String gives the files as a txtar archive, ready to become a test case.
func (inventory Inventory) String() string {
	return string(txtar.Format(&txtar.Archive{Files: inventory.Files}))
}

// New makes an inventory. The same seed and options give the same files.
func New(seed uint64, options Options) Inventory {
	g := generator{Options: options, random: rand.New(rand.NewPCG(seed, 0))}
	var inventory Inventory
	add := func(name string, lines ...string) {
		inventory.Files = append(inventory.Files, txtar.File{Name: name, Data: []byte(strings.Join(lines, "\n") + "\n")})
	}

	add("reclass-config.yml", g.settings()...)
	add("classes/base.yml", section("parameters", g.baseParameters()))
	for i := range options.Classes {
		path := strings.ReplaceAll(className(i), ".", "/") + g.oneOf(".yml", ".yml", ".yaml", "/init.yml")
		add("classes/"+path, "classes: "+flowList(g.parents(i)), g.body(false))
	}
	for i := range options.Nodes {
		name := fmt.Sprintf("n%d.example", i)
		inventory.Nodes = append(inventory.Nodes, name)
		classes := append([]string{"base"}, g.classes(options.Classes, 1+g.random.IntN(4))...)
		add("nodes/"+g.oneOf("", "", "lab/")+name+".yml",
			"environment: "+g.oneOf("null", "base", "base", "qa"), "classes: "+flowList(classes), g.body(true))
	}
	return inventory
}

type generator struct {
	Options
	random *rand.Rand
}

// settings sets every allow_X_over_Y, because Python reclass has no equal of their unset state.
func (g generator) settings() []string {
	lines := []string{
		fmt.Sprint("strict_constant_parameters: ", g.Faults && g.chance(15)),
		fmt.Sprint("ignore_overwritten_missing_references: ", g.chance(80)),
	}
	for _, name := range []string{"scalar_over_dict", "scalar_over_list", "dict_over_scalar", "list_over_scalar", "none_override"} {
		lines = append(lines, fmt.Sprintf("allow_%s: %t", name, g.chance(70)))
	}
	return lines
}

func className(index int) string {
	return fmt.Sprintf("g%d.c%d", index%3, index)
}

// parents picks among the classes of a lower index, so there is no cycle.
func (g generator) parents(index int) []string {
	if index == 0 {
		return nil
	}
	parents := g.classes(index, g.random.IntN(4))
	folder, _, _ := strings.Cut(className(index), ".")
	for i, parent := range parents {
		if relative, isSibling := strings.CutPrefix(parent, folder); isSibling && g.chance(50) {
			parents[i] = relative
		}
	}
	return parents
}

func (g generator) classes(below, count int) []string {
	return repeat(count, func() string { return className(g.random.IntN(below)) })
}

func (g generator) body(isNode bool) string {
	applications := repeat(g.random.IntN(3), func() string {
		name := g.oneOf("nginx", "ntp", "redis", "sshd")
		if (isNode || g.Extensions) && g.chance(30) {
			return "~" + name
		}
		return name
	})
	return strings.Join([]string{
		"applications: " + flowList(applications),
		section("parameters", g.parameters()),
		section("exports", g.exports()),
	}, "\n")
}

func (g generator) chance(percent int) bool { return g.random.IntN(100) < percent }

func (g generator) fault(percent int) bool { return g.Faults && g.chance(percent) }

func (g generator) oneOf(choices ...string) string { return choices[g.random.IntN(len(choices))] }

func (g generator) shuffled(items []string) []string {
	g.random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func repeat(count int, item func() string) []string {
	items := make([]string, count)
	for i := range items {
		items[i] = item()
	}
	return items
}

func section(name string, entries []string) string {
	return strings.Join(append([]string{name + ":"}, entries...), "\n  ")
}

func flowList(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

func flowMap(entries []string) string { return "{" + strings.Join(entries, ", ") + "}" }

func quoted(text string) string { return "'" + text + "'" }
