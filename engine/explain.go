package engine

import (
	"strings"

	"ferroclass/engine/internal/check"
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/display"
	"ferroclass/engine/internal/explain"
	"ferroclass/engine/internal/inherit"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/render"
	"ferroclass/engine/internal/trace"
	"ferroclass/engine/internal/value"
)

// ExplainOptions change [Inventory.Explain].
type ExplainOptions struct {
	Environment string // if not empty, it replaces the node's own
	ShowSecrets bool
}

// Explanation says why a parameter has its value.
type Explanation struct {
	record *explain.Record
	faults []Diagnostic
}

// Explain returns the history of one parameter of a node, which may fail elsewhere.
// The path is written as in a reference. If the parameter fails, or the node lacks
// a class, there is still an explanation, and its Err says so.
func (inv *Inventory) Explain(node, path string, options ExplainOptions) (*Explanation, error) {
	place, fault := inv.run.Find(node)
	if fault != nil {
		return nil, asError(fault)
	}
	run := inv.run
	if !options.ShowSecrets {
		run = run.TrackingSecrets()
	}
	var faults []*diag.Fault
	chain, fault := run.Chain(place, overrideNamed(options.Environment))
	if fault != nil {
		chain, faults = survey(run.Thorough(), place, options.Environment)
	}
	var record *explain.Record
	if chain != nil {
		if record, fault = explainIn(run, place, chain, path); fault != nil {
			faults = append(faults, fault)
		}
	}
	if !options.ShowSecrets {
		faults = redact.Faults(faults, run.Resolve.Syntax)
	}
	if record == nil {
		return nil, asError(faults...)
	}
	return &Explanation{record, diagnose(SeverityError, faults)}, nil
}

func explainIn(run *render.Run, place int, chain *inherit.Chain, path string) (*explain.Record, *diag.Fault) {
	e := run.Evaluator(place, chain)
	defer e.Release()
	record, fault := trace.Explain(e, chain, e.Syntax.SplitPath(path))
	if fault != nil {
		fault = render.InNode(fault, chain)
	}
	return record, fault
}

// Err returns what keeps the parameter from having a value that can be trusted, or nil.
func (e *Explanation) Err() error {
	if len(e.faults) == 0 {
		return nil
	}
	return &Error{e.faults}
}

// Data returns the keys node, path, value, layers and references, and errors if there are any.
func (e *Explanation) Data() *Data {
	data := e.record.Data()
	if len(e.faults) == 0 {
		return &Data{value: data}
	}
	errors := make([]*value.Value, len(e.faults))
	for i, fault := range e.faults {
		errors[i] = Finding{fault, check.Render.Name}.data()
	}
	keys := data.Keys().Extended(1)
	keys.Add(value.TextKey("errors", diag.Pos{}))
	return &Data{value: value.Record(keys, append(data.Items(), value.NewList(errors, diag.Pos{}))...)}
}

// Text shows the value, then each write with what it did, and then any fault.
func (e *Explanation) Text(style Style) string {
	parts := []string{e.record.Text(display.Style(style))}
	if len(e.faults) > 0 {
		parts = append(parts, Report(e.faults)+"\n")
	}
	return strings.Join(parts, "\n")
}
