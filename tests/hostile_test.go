package tests

import (
	"fmt"
	"strings"

	"golang.org/x/tools/txtar"
)

// hostile is a class that passes a limit in its parameter a.
type hostile struct {
	name, class, limit string
	copies             int  // further classes with the same text
	isCostly           bool // it takes a second or so to find
	inCascade          bool // it needs no reference
}

// lines formats each number from 1 to count, and then the number before it.
func lines(count int, format string) string {
	var text strings.Builder
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&text, format+"\n", i, i-1)
	}
	return text.String()
}

func nested(opening, inner, closing string, depth int) string {
	return strings.Repeat(opening, depth) + inner + strings.Repeat(closing, depth)
}

// doubled returns anchors l0 to lN, of which each holds the one before twice.
func doubled(leaf string, levels int) string {
	return "l0: &l0 " + leaf + "\n" + lines(levels, "l%d: &l%[1]d {x: *l%[2]d , y: *l%[2]d }")
}

func hostiles() []hostile {
	referring := func(count int, format string) string {
		return fmt.Sprintf("parameters:\n  a: ${l%d}\n  l0: abcdefgh\n", count) + lines(count, "  l%d: "+format)
	}
	return []hostile{
		{name: "file", class: strings.Repeat("#", 8<<20+1), limit: "8388608 bytes", inCascade: true},
		{name: "integer", class: "parameters: {a: " + strings.Repeat("1", 4301) + "}", limit: "4300 digits", inCascade: true},
		{name: "nesting", class: "parameters: {a: " + nested("[", "", "]", 100_000) + "}", limit: "1000 levels", inCascade: true},
		{name: "aliases", class: doubled("x", 40) + "parameters: {a: *l40 }", limit: "10 million values", inCascade: true},
		{
			name: "merge keys", limit: "2 million keys", inCascade: true,
			class: "l0: &l0 {x: 1}\n" + lines(40, "l%d: &l%[1]d {<<: [*l%[2]d , *l%[2]d ]}") + "parameters: {a: *l40 }",
		},
		{
			name: "indentation", limit: "256 MiB", inCascade: true,
			class: doubled("x", 19) + "parameters: {a: " + nested("[", "*l19 ", "]", 900) + "}",
		},
		{name: "escapes", class: doubled(`"`+strings.Repeat(`\0`, 1000)+`"`, 17) + "parameters: {a: *l17 }", limit: "256 MiB", inCascade: true},
		{name: "nested references", class: "parameters:\n  a: " + nested("${", "b", "}", 100_000), limit: "1000 levels"},
		{name: "nesting by references", class: referring(2000, "['${l%d}']"), limit: "1000 levels"},
		{name: "steps", class: referring(10_001, "${l%d}"), limit: "10000 steps"},
		{name: "references", class: referring(40, "['${l%[2]d}', '${l%[2]d}']"), limit: "10 million values"},
		{name: "escapes in a text", class: doubled(`"`+strings.Repeat(`\0`, 1000)+`"`, 17) + "parameters: {a: 'x${b}', b: *l17 }", limit: "256 MiB"},
		{name: "text", class: referring(60, "${l%[2]d}${l%[2]d}"), limit: "256 MiB", isCostly: true},
		{name: "default", class: doubled("x", 20) + "parameters: {a: '${none::[${b}]}', b: *l20 }", limit: "512 MiB", isCostly: true},
		{name: "merged aliases", class: doubled("x", 21) + "parameters: {a: *l21 }", copies: 1, limit: "512 MiB", isCostly: true},
		{name: "merged references", class: referring(60, "{x: '${l%[2]d}', y: '${l%[2]d}'}"), copies: 1, limit: "512 MiB", isCostly: true},
	}
}

func file(name, text string) txtar.File { return txtar.File{Name: name, Data: []byte(text)} }

// fleet returns the nodes n0, n1 and so on, all with the same text.
func fleet(count int, text string) (files []txtar.File) {
	for i := range count {
		files = append(files, file(fmt.Sprintf("nodes/n%d.yml", i), text))
	}
	return files
}

// files gives the class to many nodes, so that a cost for each node shows.
func (h hostile) files() []txtar.File {
	files, listed := []txtar.File{file("classes/c.yml", h.class)}, "c"
	for i := range h.copies {
		files, listed = append(files, file(fmt.Sprintf("classes/c%d.yml", i), h.class)), listed+fmt.Sprint(", c", i)
	}
	return append(files, fleet(200, "classes: ["+listed+"]")...)
}
