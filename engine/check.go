package engine

import (
	"slices"

	"ferroclass/engine/internal/check"
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/location"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/schema"
	"ferroclass/engine/internal/value"
)

// CheckOptions change [Inventory.Check].
type CheckOptions struct {
	Schemas     []string // files with a JSON Schema for the parameters of each node
	Notes       bool     // report notes too
	ShowSecrets bool
}

// Finding is a diagnostic, and the rule that found it.
type Finding struct {
	Diagnostic
	Rule string `json:"rule"`
}

// Findings is what a check has found, by file and line.
type Findings []Finding

// Check renders every node and reads every class. It returns all that is wrong,
// each fault once. The error is for a schema or a setting that cannot be used.
func (inv *Inventory) Check(options CheckOptions) (Findings, error) {
	settings := &inv.setup.settings
	checking, fault := inv.checkOptions(options.Schemas)
	if fault != nil {
		return nil, asError(fault)
	}
	checking.Redacts = !options.ShowSecrets
	var locator diag.Locator
	findings, errors := Findings{}, 0
	for _, found := range check.Inventory(inv.run, checking) {
		severity := Severity(found.Severity)
		if slices.Contains(settings.CheckIgnore, found.Name) || severity == SeverityNote && !options.Notes {
			continue
		}
		fault := withSuggestion(found.Fault, errors)
		if !options.ShowSecrets {
			fault = redact.Fault(fault, inv.run.Resolve.Syntax)
		}
		if severity == SeverityError {
			errors++
		}
		findings = append(findings, Finding{newDiagnostic(severity, fault, &locator), found.Name})
	}
	return findings, nil
}

func (inv *Inventory) checkOptions(schemaFiles []string) (check.Options, *diag.Fault) {
	options, settings := check.Options{Tick: inv.ticker()}, &inv.setup.settings
	for _, name := range settings.CheckIgnore {
		if !slices.ContainsFunc(check.Rules, func(rule check.Rule) bool { return rule.Name == name }) {
			return options, diag.New(diag.BadSettings, diag.Pos{}, "check_ignore names %q, which is no rule", diag.Clip(name))
		}
	}
	for _, file := range schemaFiles {
		loaded, fault := schema.Load(file)
		if fault != nil {
			return options, fault
		}
		options.Schemas = append(options.Schemas, loaded)
	}
	if settings.storage() == location.OneFile {
		options.Sections = []string{"name", "type"}
	}
	return options, nil
}

// Findings returns an error that keeps an inventory from being opened as a check reports it.
func (e *Error) Findings() Findings {
	findings := make(Findings, len(e.Diagnostics))
	for i, d := range e.Diagnostics {
		findings[i] = Finding{d, check.Render.Name}
	}
	return findings
}

// Count returns how many findings have a severity.
func (f Findings) Count(severity Severity) (count int) {
	for _, finding := range f {
		if finding.Severity == severity {
			count++
		}
	}
	return count
}

// Data returns a list of maps with the keys severity, rule, file, line, column, message and nodes.
func (f Findings) Data() *Data {
	items := make([]*value.Value, len(f))
	for i, finding := range f {
		items[i] = finding.data()
	}
	return &Data{value: value.NewList(items, diag.Pos{})}
}

func (f Finding) data() *value.Value {
	return value.Record(value.TextKeys("severity", "rule", "file", "line", "column", "message", "nodes"),
		value.Of(string(f.Severity)), value.Of(f.Rule), value.Of(f.File), value.IntOrNull(f.Line), value.IntOrNull(f.Column),
		value.Of(f.sentence(f.Key)), value.ListOf(f.Nodes))
}
