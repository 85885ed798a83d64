package merge

import "ferroclass/engine/internal/value"

// Permission is a setting with three states.
type Permission uint8

// The states.
const (
	Unset Permission = iota
	Allowed
	Refused
)

// Rules are the settings that govern merging. Stacks cache their results, so
// all folds of one stack must use the same rules.
type Rules struct {
	OverrideMark, ConstantMark rune

	StrictConstants bool // setting a constant again is a fault, instead of being ignored
	ForgiveMissing  bool // a missing reference that a later scalar replaces is only a warning
	NullOverrides   bool // null may replace a map or list

	ScalarOverMap, ScalarOverList, MapOverScalar, ListOverScalar Permission

	ListKeys     []string // lists of maps merge by the first of these keys that all their items have
	ListsReplace bool     // any other list replaces a list, instead of being appended
	Knockout     string   // the prefix of a list item that removes earlier items
	NullDeletes  bool     // null removes an inherited key
}

// Effect is what a layer does to the value before it.
type Effect uint8

// The effects.
const (
	Sets Effect = iota
	Merges
	Appends
	Replaces
	Deletes
	Ignores // the key is constant, or there is nothing to delete
	Clashes
)

// Effect is the table of the merge, for a key that has a value. If the kinds
// clash, setting names the one that would allow it.
func (r *Rules) Effect(earlier, later value.Kind) (effect Effect, setting string) {
	var permission Permission
	switch {
	case later == value.Null && r.NullDeletes:
		return Deletes, ""
	case earlier == value.Null:
		return Sets, ""
	case earlier == value.Map && later == value.Map:
		return Merges, ""
	case earlier == value.List && later == value.List && r.ListsReplace:
		return Replaces, ""
	case earlier == value.List && later == value.List:
		return Appends, ""
	case earlier == value.Map:
		permission, setting = r.ScalarOverMap, "allow_scalar_over_dict"
	case earlier == value.List:
		permission, setting = r.ScalarOverList, "allow_scalar_over_list"
	case later == value.Map:
		permission, setting = r.MapOverScalar, "allow_dict_over_scalar"
	case later == value.List && r.ListOverScalar == Allowed:
		return Appends, ""
	case later == value.List:
		permission, setting = r.ListOverScalar, "allow_list_over_scalar"
	}
	if later == value.Null && earlier.IsContainer() {
		if r.NullOverrides || permission == Allowed {
			return Replaces, ""
		}
		return Clashes, "allow_none_override"
	}
	if permission == Refused {
		return Clashes, setting
	}
	return Replaces, ""
}
