package compare

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"

	"ferroclass/engine/internal/display"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/value"
)

const gap = "..."

// value shows a value as YAML.
func (e *editor) value(m mark, v *value.Value) []row {
	lines, isCut := display.Block(v, e.width, e.height)
	if v.Kind() == value.String && !isLines(v) { // in quotes where needed, so that a final line break shows
		lines = []string{display.Brief(v, e.width)}
	}
	e.hasCut = e.hasCut || isCut
	var rows []row
	for _, line := range lines {
		rows = append(rows, row{m, line})
	}
	if isCut && len(lines) == e.height {
		rows = append(rows, row{m, gap})
	}
	return rows
}

// item shows an item of a list. Its further rows are indented, so that items stand apart.
func (e *editor) item(m mark, v *value.Value) []row {
	rows := e.value(m, v)
	for i := range rows[1:] {
		rows[i+1].text = "  " + rows[i+1].text
	}
	return rows
}

func isLines(v *value.Value) bool {
	return v.Kind() == value.String && strings.Contains(strings.TrimRight(v.Text(), "\n"), "\n")
}

func (e *editor) replacement(p pair) []row {
	if p.areBoth(value.String) && !isLines(p.before) && !isLines(p.after) {
		before, after := e.fromDifference(p.before.Text(), p.after.Text())
		if before != p.before.Text() {
			return []row{{removed, e.cut(before)}, {added, e.cut(after)}}
		}
		if before == after && strings.Contains(before, redact.Mask) {
			return []row{{changed, e.cut(before) + " (a secret changes)"}}
		}
	}
	return append(e.value(removed, p.before), e.value(added, p.after)...)
}

// fromDifference drops the start of two long lines if their first difference would else be cut off.
func (e *editor) fromDifference(a, b string) (string, string) {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if a == b || max(display.Length(a), display.Length(b)) <= e.width || same <= e.width/2 {
		return a, b
	}
	start := same - e.width/4
	for !utf8.RuneStart(a[start]) {
		start--
	}
	e.hasCut = true
	return gap + a[start:], gap + b[start:]
}

func (e *editor) cut(line string) string {
	e.hasCut = e.hasCut || display.Length(line) > e.width
	return display.Cut(line, e.width)
}

// lines shows the lines of a text that differ, each run of them after the line before it.
func (e *editor) lines(path []string, p pair) {
	before, after := strings.Split(p.before.Text(), "\n"), strings.Split(p.after.Text(), "\n")
	var rows []row
	var allGone, allCome []*value.Value
	for _, hunk := range lcs.DiffLines(before, after) {
		gone, come := slices.Clone(before[hunk.Start:hunk.End]), slices.Clone(after[hunk.ReplStart:hunk.ReplEnd])
		allGone, allCome = append(allGone, value.ListOf(gone).Items()...), append(allCome, value.ListOf(come).Items()...)
		for i := range min(len(gone), len(come)) {
			gone[i], come[i] = e.fromDifference(gone[i], come[i])
		}
		if hunk.Start > 0 {
			rows = append(rows, row{context, display.Cut(before[hunk.Start-1], e.width)})
		}
		for _, line := range gone {
			rows = append(rows, row{removed, e.cut(line)})
		}
		for _, line := range come {
			rows = append(rows, row{added, e.cut(line)})
		}
	}
	e.add(changed, path, "lines", e.abridged(rows), allGone, allCome)
}

// abridged keeps the start of a long run of rows.
func (e *editor) abridged(rows []row) []row {
	most := 2 * e.height
	if len(rows) <= most+1 {
		return rows
	}
	e.hasCut = true
	return append(rows[:most], row{context, fmt.Sprintf("%s and %d more lines", gap, len(rows)-most)})
}
