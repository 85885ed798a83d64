package engine

import (
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/redact"
)

// trackingSecrets returns the same inventory, at about the same cost to render.
// Its nodes have their true values, but each scalar that took in a secret through
// a reference or query is flagged, so that redact.Scope.Value hides it too. So
// redact.Scope{}.Value(parameters) is the redacted view of a node.
func (inv *Inventory) trackingSecrets() *Inventory {
	twin := *inv
	twin.run = inv.run.TrackingSecrets()
	return &twin
}

// redactedFaults returns faults of a run that tracks secrets as they may be published.
func (inv *Inventory) redactedFaults(faults []*diag.Fault) []*diag.Fault {
	redacted := make([]*diag.Fault, len(faults))
	for i, fault := range faults {
		redacted[i] = redact.Fault(fault, inv.run.Resolve.Syntax)
	}
	return redacted
}

// Redacted returns an error of [Open] without the source lines and values that may hold a secret.
func (e *Error) Redacted() *Error {
	usual := DefaultSettings()
	syntax, redacted := usual.resolveOptions().Syntax, &Error{slices.Clone(e.Diagnostics)}
	for i, d := range e.Diagnostics {
		redacted.Diagnostics[i] = newDiagnostic(d.Severity, redact.Fault(d.fault, syntax))
	}
	return redacted
}
