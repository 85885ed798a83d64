package redact

import (
	"slices"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
)

// Fault returns a fault of an inventory that quotes no line of a file and no secret.
func Fault(fault *diag.Fault, syntax *expr.Syntax) *diag.Fault {
	redacted := fault.Copy()
	redacted.Unquoted, redacted.Notes = true, slices.Clone(fault.Notes)
	scope := Scope{}.At(syntax.SplitPath(fault.Key).Texts()...)
	switch {
	case fault.Kind == diag.BadSyntax && (scope.IsSecret() || Text(fault.Message) != fault.Message):
		redacted.Message = fault.Kind.Summary + " in " + Mask
	case fault.Kind == diag.BadYAML && strings.Contains(fault.Message, "unknown anchor"): // the key is unknown, and a password may start with *
		redacted.Message = "invalid YAML: an alias names no anchor; put a text that starts with * in quotes"
	case fault.Kind == diag.BadYAML && scope.IsSecret() && strings.HasPrefix(fault.Message, "unknown tag"):
		redacted.Message = "unknown tag " + Mask
	default:
		redacted.Message = scope.Source(fault.Message, syntax)
	}
	for i, note := range redacted.Notes {
		redacted.Notes[i].Text = scope.Source(note.Text, syntax)
	}
	return redacted
}

// Faults is Fault for each of some faults.
func Faults(faults []*diag.Fault, syntax *expr.Syntax) []*diag.Fault {
	redacted := make([]*diag.Fault, len(faults))
	for i, fault := range faults {
		redacted[i] = Fault(fault, syntax)
	}
	return redacted
}

// Source is like Text, for a text with references that is written here or tells
// of this place. It also hides all from the first default that stands for a secret.
func (s Scope) Source(text string, syntax *expr.Syntax) string {
	separator := syntax.Delimiter + syntax.Delimiter
	pieces := strings.Split(text, syntax.ReferenceOpen)
	isSecret := s.IsSecret()
	for i := 1; i < len(pieces); i++ {
		path, _, hasDefault := strings.Cut(pieces[i], separator)
		segments := syntax.SplitPath(strings.ReplaceAll(path, syntax.ReferenceClose, syntax.Delimiter))
		if isSecret = isSecret || (Scope{}).At(segments.Texts()...).IsSecret(); isSecret && hasDefault {
			return Text(strings.Join(append(pieces[:i], path), syntax.ReferenceOpen)) + separator + Mask + syntax.ReferenceClose
		}
	}
	return Text(text)
}
