package engine

import (
	"cmp"
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/redact"
)

// Severity says how much a diagnostic matters.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityNote    Severity = "note"
)

// Place is a place in a file. Line and Column count from 1; each part is zero where it is unknown.
type Place struct {
	File   string `json:"file"` // relative to the inventory where possible
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// Diagnostic is one problem, however many nodes it hits.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Kind     string   `json:"kind"` // a stable name, such as missing-reference
	Message  string   `json:"message"`
	Place
	Key   string   `json:"key"` // written as in a reference
	Nodes []string `json:"nodes"`
	Notes []Note   `json:"notes"`

	kind    *diag.Kind
	fault   *diag.Fault
	excerpt diag.Excerpt
}

// Note adds to a diagnostic. With a place, it reads as Text, "at", and the place.
type Note struct {
	Text string `json:"text"`
	Place
}

// Error is every error of an inventory or its settings. It has at least one diagnostic.
type Error struct{ Diagnostics []Diagnostic }

// ExitCode returns the code that the commands exit with, which is reclass's.
func (e *Error) ExitCode() int { return e.Diagnostics[0].kind.ExitCode }

// Redacted returns an error of [Open] without the source lines and values that may hold a secret.
func (e *Error) Redacted() *Error {
	usual := DefaultSettings()
	syntax, redacted := usual.resolveOptions().Syntax, &Error{slices.Clone(e.Diagnostics)}
	var locator diag.Locator
	for i, d := range e.Diagnostics {
		redacted.Diagnostics[i] = newDiagnostic(d.Severity, redact.Fault(d.fault, syntax), &locator)
	}
	return redacted
}

// asError returns nil if there is no fault, or only a nil one.
func asError(faults ...*diag.Fault) error {
	if cmp.Or(faults...) == nil {
		return nil
	}
	return &Error{diagnose(SeverityError, faults)}
}

// mostSuggestions bounds the search for near names, each of which reads all candidates.
const mostSuggestions = 100

func diagnose(severity Severity, faults []*diag.Fault) []Diagnostic {
	grouped := diag.Group(faults)
	diagnostics := make([]Diagnostic, len(grouped))
	var locator diag.Locator
	for i, fault := range grouped {
		diagnostics[i] = newDiagnostic(severity, withSuggestion(fault, i), &locator)
	}
	return diagnostics
}

// withSuggestion adds a near name to a fault that nobody shares, unless too many came before it.
func withSuggestion(fault *diag.Fault, before int) *diag.Fault {
	if fault.Suggest != nil && before < mostSuggestions {
		if suggestion, found := fault.Suggest(); found {
			fault.Notes = append(fault.Notes, suggestion)
		}
	}
	return fault
}

func newDiagnostic(severity Severity, fault *diag.Fault, locator *diag.Locator) Diagnostic {
	pos, excerpt := locator.Locate(fault)
	d := Diagnostic{
		Severity: severity, Kind: fault.Kind.Name, Message: fault.Message, Place: placeOf(pos), Key: fault.Key,
		Nodes: append([]string{}, fault.Nodes...), Notes: []Note{}, kind: fault.Kind, fault: fault,
	}
	if !fault.Unquoted && fault.Kind != diag.BadSettings && fault.Kind != diag.BadStorageType { // the settings can hold a password
		d.excerpt = excerpt
	}
	for _, note := range fault.Notes {
		d.Notes = append(d.Notes, Note{note.Text, placeOf(note.Pos)})
	}
	return d
}

func placeOf(pos diag.Pos) Place { return Place{pos.FileName(), int(pos.Line), int(pos.Column)} }
