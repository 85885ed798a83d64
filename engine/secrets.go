package engine

import (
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
