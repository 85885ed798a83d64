package diag

import (
	"fmt"
	"slices"
	"strings"
)

// Fault is one problem. Faults are cached and shared between nodes, so once
// one has been handed on, it is changed only through a Copy.
type Fault struct {
	Kind    *Kind
	Message string
	Pos     Pos
	Phrase  string   // the text at or after Pos that the message is about, if any
	Mark    string   // the part of Phrase to underline; empty for all of it
	Key     string   // the path of the key
	Nodes   []string // the nodes that it hits
	Notes   []Note
	Cause   *Fault   // the fault of another node that a query met
	Loop    []string // of a cycle: a name for each step

	Unquoted bool // its line may hold a secret, and is not shown
	IsCostly bool // it took all the time or memory that a limit allows

	// Suggest looks for a near name. That takes time, so it waits until the
	// fault is shown; most are forgiven or repeat an earlier one.
	Suggest func() (Note, bool)
}

// Note adds to a fault. With a place, it reads as Text + " at " + Pos.
type Note struct {
	Text    string
	Pos     Pos
	IsTrail bool // it only says how one node came to the place
}

// New returns a fault with a formatted message.
func New(kind *Kind, pos Pos, format string, args ...any) *Fault {
	return &Fault{Kind: kind, Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// SettingMustBe is the fault of a setting whose value is of no use.
func SettingMustBe(setting, wanted string) *Fault {
	return New(BadSettings, Pos{}, "%s must be %s", setting, wanted)
}

// Note adds a note and returns the fault.
func (f *Fault) Note(pos Pos, format string, args ...any) *Fault {
	f.Notes = append(f.Notes, Note{Text: fmt.Sprintf(format, args...), Pos: pos})
	return f
}

// DidYouMean turns the result of a search for a near name into that of Suggest.
func DidYouMean(near string, found bool) (Note, bool) {
	return Note{Text: "did you mean " + near + "?"}, found
}

// Copy returns a fault that can be changed without touching this one.
func (f *Fault) Copy() *Fault {
	twin := *f
	twin.Nodes, twin.Notes = slices.Clip(f.Nodes), slices.Clip(f.Notes)
	return &twin
}

// Group folds the faults that differ only in their nodes into the first of them.
func Group(faults []*Fault) []*Fault {
	type identity struct {
		file, message, key string
		line, column       int32
	}
	var groups []*Fault
	seen := map[identity]*Fault{}
	for _, fault := range faults {
		id := identity{fault.Pos.FileName(), fault.Message, fault.Key, fault.Pos.Line, fault.Pos.Column}
		group := seen[id]
		switch {
		case group == nil:
			seen[id] = fault.Copy()
			groups = append(groups, seen[id])
		case len(group.Nodes) == 0 || !slices.Equal(group.Nodes[len(group.Nodes)-1:], fault.Nodes):
			group.Nodes = append(group.Nodes, fault.Nodes...)
		}
	}
	return groups
}

// Clip shortens user text for a message, keeping both ends.
func Clip(text string) string {
	const end = 100
	if len(text) <= 2*end+len("...") {
		return text
	}
	return strings.ToValidUTF8(text[:end]+"..."+text[len(text)-end:], "")
}

// Abridge keeps a trail of notes short by leaving out its middle.
func Abridge(trail []Note) []Note {
	const end = 8
	if len(trail) <= 2*end+1 {
		return trail
	}
	gap := Note{Text: fmt.Sprintf("... %d more steps ...", len(trail)-2*end), IsTrail: trail[end].IsTrail}
	return slices.Concat(trail[:end], []Note{gap}, trail[len(trail)-end:])
}

// AnyCostly reports whether one of the faults, which may be nil, is costly.
func AnyCostly(faults ...*Fault) bool {
	return slices.ContainsFunc(faults, func(f *Fault) bool { return f != nil && f.IsCostly })
}
