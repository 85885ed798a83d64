package render

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/inherit"
)

// InNode returns a fault that names the node.
func InNode(fault *diag.Fault, chain *inherit.Chain) *diag.Fault {
	named := fault.Copy()
	named.Nodes = []string{chain.Node.Name}
	if named.Pos.File == nil && named.Kind == diag.OverLimit {
		named.Pos = chain.Node.Pos()
	}
	return named
}

// inClass is InNode for an evaluator's fault, and adds how the class that it lies in was included.
func inClass(fault *diag.Fault, chain *inherit.Chain) *diag.Fault {
	return chain.WithInclusion(InNode(fault, chain), chain.StepAt(fault.Pos))
}

// PassedLimit returns the fault, among those of one node, that says it has passed a limit, or nil. None comes after that.
func PassedLimit(faults []*diag.Fault) *diag.Fault {
	if len(faults) > 0 && faults[len(faults)-1].Kind == diag.OverLimit {
		return faults[len(faults)-1]
	}
	return nil
}

// Warnings returns the classes that were skipped and the references that were forgiven.
func (n *Node) Warnings() []*diag.Fault {
	warnings := n.Skipped()
	for _, missing := range n.forgiven {
		warning := missing.Copy()
		warning.Message, warning.Suggest = missing.Message+" (ignored: a later value replaces it)", nil
		warnings = append(warnings, warning)
	}
	for _, warning := range warnings {
		warning.Nodes = []string{n.Node.Name}
	}
	return warnings
}
