package resolve

import (
	"fmt"
	"slices"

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

// suggestion offers the path with a near key, between two marks.
func (d DeadEnd) suggestion(opening, closing string) func() (diag.Note, bool) {
	if d.Parent.Kind() != value.Map {
		return nil
	}
	keys := d.Parent.Keys()
	return func() (diag.Note, bool) {
		near, found := spell.Nearest(d.Segments[d.Reached], keys.Texts())
		if !found {
			return diag.Note{}, false
		}
		corrected := slices.Concat(d.Segments[:d.Reached], []string{near}, d.Segments[d.Reached+1:])
		note := diag.Note{
			Text: "did you mean " + diag.Clip(opening+d.Syntax.JoinPath(corrected)+closing) + "?",
			Pos:  keys.List()[keys.Find(value.NewName(near))].Pos(),
		}
		if note.Pos.File != nil {
			note.Text += " It is set"
		}
		return note, true
	}
}
