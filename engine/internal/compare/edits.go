package compare

import (
	"math"
	"slices"
	"strconv"

	"github.com/aymanbagabas/go-udiff/lcs"

	"ferroclass/engine/internal/display"
	"ferroclass/engine/internal/value"
)

// mark starts a line of the text.
type mark byte

const (
	added   mark = '+'
	removed mark = '-'
	changed mark = '~'
	context mark = ' '
)

type row struct {
	mark
	text string
}

// edit is what the text shows of a change at one path. A change to a list can make several.
type edit struct {
	mark
	path   []string
	remark string
	rows   []row
	nodes  []int
	// content tells apart the edits whose rows are alike only because they are cut.
	content string
	// before and after are the texts that go and come, if the edit only replaces texts.
	before, after []string
	echoes        []*edit
}

// editor turns changes into edits.
type editor struct {
	width, height int // of one value; a row that is wider than the page wraps
	edits         []edit
	hasCut        bool
}

// uncut is a width and a height that no value reaches.
const uncut = math.MaxInt32 / 8

// describe finds what differs in the actual values, and quotes only the shown ones, which have the same shape.
func (e *editor) describe(path []string, actual, shown pair) {
	switch {
	case actual.before == nil:
		e.add(added, path, "", e.value(added, shown.after), nil, one(shown.after))
	case actual.after == nil:
		e.add(removed, path, "", e.value(removed, shown.before), one(shown.before), nil)
	case actual.areBoth(value.List):
		e.list(path, actual, shown)
	case actual.canBeEntered():
		e.members(path, actual, shown)
	case shown.areBoth(value.String) && !value.Same(shown.before, shown.after) && isLines(shown.before) && isLines(shown.after):
		e.lines(path, shown)
	default:
		e.add(changed, path, "", e.replacement(shown), one(shown.before), one(shown.after))
	}
}

func one(v *value.Value) []*value.Value { return []*value.Value{v} }

// add takes the rows, and the values in them that go and come.
func (e *editor) add(m mark, path []string, remark string, rows []row, gone, come []*value.Value) {
	var content []byte
	areTexts := len(gone) == len(come)
	for _, v := range slices.Concat(gone, one(nil), come) {
		content, areTexts = appendIdentity(content, v), areTexts && (v == nil || v.Kind() == value.String)
	}
	found := edit{mark: m, path: path, remark: remark, rows: rows, content: string(content)}
	for i := 0; areTexts && i < len(gone); i++ {
		found.before, found.after = append(found.before, gone[i].Text()), append(found.after, come[i].Text())
	}
	e.edits = append(e.edits, found)
}

func (e *editor) members(path []string, actual, shown pair) {
	keys := actual.after.Keys().Extended(len(actual.before.Items()))
	for _, key := range actual.before.Keys().List() {
		keys.Add(key)
	}
	for i, key := range keys.List() {
		member := func(p pair) pair { return pair{p.before.Member(key, i), p.after.Member(key, i)} }
		if m := member(actual); !value.Same(m.before, m.after) {
			e.describe(append(slices.Clip(path), key.Text()), m, member(shown))
		}
	}
}

// list shows the items that come and go. A map that takes the place of a like one counts as edited.
func (e *editor) list(path []string, actual, shown pair) {
	before, after := identities(actual.before), identities(actual.after)
	var rows []row
	var gone, come []*value.Value
	remark := "items"
	if slices.Equal(slices.Sorted(slices.Values(before)), slices.Sorted(slices.Values(after))) {
		remark = "order"
	}
	for _, hunk := range lcs.DiffLines(before, after) {
		if remark == "order" && hunk.Start > 0 { // a move means nothing without its neighbour
			neighbour := shown.before.Items()[hunk.Start-1]
			rows, gone = append(rows, row{context, display.Brief(neighbour, e.width)}), append(gone, neighbour)
		}
		for ; hunk.Start < hunk.End && hunk.ReplStart < hunk.ReplEnd; hunk.Start, hunk.ReplStart = hunk.Start+1, hunk.ReplStart+1 {
			item := func(p pair) pair { return pair{p.before.Items()[hunk.Start], p.after.Items()[hunk.ReplStart]} }
			if !areAlike(item(actual)) {
				break
			}
			e.members(append(slices.Clip(path), strconv.Itoa(hunk.ReplStart)), item(actual), item(shown))
		}
		for _, item := range shown.before.Items()[hunk.Start:hunk.End] {
			rows, gone = append(rows, e.item(removed, item)...), append(gone, item)
		}
		for _, item := range shown.after.Items()[hunk.ReplStart:hunk.ReplEnd] {
			rows, come = append(rows, e.item(added, item)...), append(come, item)
		}
	}
	if rows != nil {
		e.add(changed, path, remark, e.abridged(rows), gone, come)
	}
}

func identities(list *value.Value) []string {
	all := make([]string, len(list.Items()))
	for i, item := range list.Items() {
		all[i] = string(appendIdentity(nil, item))
	}
	return all
}

// areAlike reports whether two maps agree in at least half the members of the smaller.
func areAlike(p pair) bool {
	if !p.canBeEntered() {
		return false
	}
	same := 0
	for i, key := range p.before.Keys().List() {
		if value.Same(p.before.Items()[i], p.after.Member(key, i)) {
			same++
		}
	}
	return same > 0 && 2*same >= min(len(p.before.Items()), len(p.after.Items()))
}
