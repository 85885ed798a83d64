package resolve

import (
	"fmt"
	"slices"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/spell"
	"ferroclass/engine/internal/value"
)

// DeadEnd is a path whose segment at Reached is not in Parent.
type DeadEnd struct {
	Syntax   *expr.Syntax
	Segments []string
	Reached  int
	Parent   *value.Value
}

// Fault is for a path that a user has asked for.
func (d DeadEnd) Fault() *diag.Fault {
	fault := diag.New(diag.UnknownKey, diag.Pos{}, "%s", d.reason())
	fault.Suggest = d.suggestion("", "")
	return fault
}

func (d DeadEnd) reason() string {
	above, segment := diag.Clip(d.Syntax.JoinPath(d.Segments[:d.Reached])), diag.Clip(d.Segments[d.Reached])
	switch {
	case d.Reached == 0:
		return fmt.Sprintf("there is no parameter %q", segment)
	case d.Parent.Kind() == value.Map:
		return fmt.Sprintf("%q has no key %q", above, segment)
	case d.Parent.Kind() == value.List:
		return fmt.Sprintf("%q is a list of %d and has no item %q", above, len(d.Parent.Items()), segment)
	}
	return fmt.Sprintf("%q is %s and has no key %q", above, d.Parent.Kind(), segment)
}

// suggestion offers the path that was probably meant, between two marks.
func (d DeadEnd) suggestion(opening, closing string) func() (diag.Note, bool) {
	if d.Parent.Kind() != value.Map {
		return nil
	}
	keys := d.Parent.Keys()
	return func() (diag.Note, bool) {
		rest, isTypo := d.correctedRest(keys)
		if rest == nil {
			return diag.Note{}, false
		}
		corrected := slices.Concat(d.Segments[:d.Reached], rest)
		note := diag.Note{Text: "did you mean " + diag.Clip(opening+d.Syntax.JoinPath(corrected)+closing) + "?"}
		if isTypo {
			note.Pos = keys.List()[keys.Find(value.NewName(rest[0]))].Pos()
		}
		if note.Pos.File != nil {
			note.Text += " It is set"
		}
		return note, true
	}
}

// correctedRest returns the segments from Reached on, changed to start with one of the keys, or nil.
// Besides a typo it knows dots for delimiters, as in Jinja, and a path that starts above the parameters, as in a diff.
func (d DeadEnd) correctedRest(keys *value.Keys) (rest []string, isTypo bool) {
	segment, below := d.Segments[d.Reached], d.Segments[d.Reached+1:]
	isKey := func(text string) bool { return keys.Find(value.NewName(text)) >= 0 }
	if near, found := spell.Nearest(segment, keys.Texts()); found {
		return slices.Concat([]string{near}, below), true
	}
	rest = slices.Concat(strings.Split(segment, "."), below)
	if d.Reached == 0 && len(rest) > 1 && rest[0] == "parameters" && !isKey(rest[0]) {
		rest = rest[1:]
	}
	if !isKey(rest[0]) {
		return nil, false
	}
	return rest, false
}
