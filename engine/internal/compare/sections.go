package compare

import (
	"cmp"
	"fmt"
	"slices"
)

// section is one run of rows, under each path that has them.
type section struct {
	headings  []*edit
	morePaths int
	echoes    []*edit
	rows      []row
}

// edits returns the edits by path. Nodes whose lists differ, but gain and lose the same items, share one.
func (p *page) edits() []*edit {
	e := editor{width: mostWraps * p.rowWidth(), height: mostRows}
	if p.isFull {
		e.width, e.height = uncut, uncut
	}
	var all []*edit
	known := map[string]*edit{}
	for _, each := range p.changes {
		e.edits = nil
		e.describe(each.path, each.actual, each.shown)
		for _, found := range e.edits {
			identity := fmt.Sprintf("%q", found.path) + found.identity()
			if known[identity] == nil {
				known[identity] = &found
				all = append(all, &found)
			}
			known[identity].nodes = append(known[identity].nodes, each.nodes...)
		}
	}
	for _, each := range all {
		slices.Sort(each.nodes)
	}
	p.hasCut = p.hasCut || e.hasCut
	slices.SortStableFunc(all, func(a, b *edit) int {
		return cmp.Or(comparePaths(a.path, b.path), len(b.nodes)-len(a.nodes))
	})
	return all
}

func (e *edit) identity() string {
	marks := []byte{byte(e.mark)}
	for _, r := range e.rows {
		marks = append(marks, byte(r.mark))
	}
	return string(marks) + e.remark + "\x00" + e.content
}

// sections gathers the paths that change in one way, as those do that refer to one value.
func (p *page) sections(edits []*edit) (sections []section) {
	if !p.isFull {
		edits = foldEchoes(edits)
	}
	places := map[string]int{}
	for len(edits) > 0 {
		var variants []*edit
		variants, edits = cutPath(edits)
		if len(variants) > mostVariants+1 && !p.isFull {
			variants, p.hasCut = sample(variants), true
		}
		for _, each := range variants {
			place, isKnown := places[each.identity()]
			if !isKnown {
				place, places[each.identity()] = len(sections), len(sections)
				sections = append(sections, section{rows: each.rows})
			}
			s := &sections[place]
			s.echoes = append(s.echoes, each.echoes...)
			if len(s.headings) < mostPaths || p.isFull {
				s.headings = append(s.headings, each)
			} else {
				s.morePaths, p.hasCut = s.morePaths+1, true
			}
		}
	}
	return sections
}

// cutPath splits off the edits of the first path.
func cutPath(edits []*edit) (first, rest []*edit) {
	end := 1
	for end < len(edits) && slices.Equal(edits[end].path, edits[0].path) {
		end++
	}
	return edits[:end], edits[end:]
}

// sample keeps the most common variants of a path, and those with echoes, and sums up the rest in one edit without rows.
func sample(variants []*edit) (kept []*edit) {
	var rest []*edit
	for i, each := range variants {
		if i < mostVariants || each.echoes != nil {
			kept = append(kept, each)
		} else {
			rest = append(rest, each)
		}
	}
	if len(rest) < 2 {
		return variants
	}
	remark := fmt.Sprintf("in %d other ways", len(rest))
	return append(kept, &edit{mark: changed, path: rest[0].path, remark: remark, nodes: nodesOf(rest), content: fmt.Sprint(rest[0].path)})
}

func nodesOf(edits []*edit) (nodes []int) {
	for _, each := range edits {
		nodes = append(nodes, each.nodes...)
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}
