package engine

import (
	"cmp"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/diff"
	"ferroclass/engine/internal/display"
	"ferroclass/engine/internal/git"
	"ferroclass/engine/internal/value"
)

// DiffOptions say what [Diff] compares.
type DiffOptions struct {
	// Old and New each name a git revision, an inventory folder, or a file with the
	// saved JSON of --inventory. If empty, Old is HEAD and New is the inventory on disk.
	Old, New    string
	ShowSecrets bool

	// SettingsFolders, if not nil, are where the settings were sought. Each side
	// then starts from the defaults and repeats that search, after its own folder.
	SettingsFolders []string
	// Flags are settings, by name, that win over each side's file.
	Flags map[string]any

	// Progress, if set, is told of each node that is done. Calls may overlap.
	Progress func(done, total int)
}

// Diff renders every node on two sides of a change and returns what differs. A
// side is read with the settings, changed by its own settings file. A node that
// fails is part of the result; the error is for a side that cannot be read at all.
func Diff(settings Settings, options DiffOptions) (*Difference, error) {
	if fault := cmp.Or(settings.check(), settings.anchor()); fault != nil {
		return nil, asError(fault)
	}
	pair := diff.NewPair(settings.InventoryBaseURI, git.NewEnviron(settings.Environ), options.Old, options.New, options.ShowSecrets)
	if fault := (&diffOpener{pair, &options, settings}).open(); fault != nil {
		return nil, asError(fault)
	}
	result, fault := pair.Compare(settings.resolveOptions().Syntax, options.Progress)
	if fault != nil {
		return nil, asError(fault)
	}
	return &Difference{result: result}, nil
}

// Difference is what a change does to the nodes of an inventory.
type Difference struct {
	result *diff.Result
	isFull bool
}

// IsEmpty reports whether the sides agree.
func (d *Difference) IsEmpty() bool { return d.result.Report.IsEmpty() && !d.HasFaults() }

// HasFaults reports whether a node fails on one side only.
func (d *Difference) HasFaults() bool { return len(d.result.Failures) > 0 }

// Unabridged returns the same difference, whose Text cuts no value short and names every node.
func (d *Difference) Unabridged() *Difference {
	twin := *d
	twin.isFull = true
	return &twin
}

// Text shows the difference to a person.
func (d *Difference) Text(style Style) string {
	var text strings.Builder
	page := display.Style(style)
	for _, f := range d.result.Failures {
		text.WriteString(page.Paint(display.Red, display.Count(f.Nodes, "node")+" failed on "+f.Side.String()) + "\n\n")
		text.WriteString(Report(diagnose(SeverityError, f.Faults)) + "\n\n")
	}
	if len(d.result.StillFail) > 0 {
		text.WriteString(page.Paint(display.Yellow, display.Count(len(d.result.StillFail), "node")+" failed on both sides") + "\n\n")
	}
	return text.String() + d.result.Report.Text(page, d.isFull)
}

// Data returns {added, removed, changes}, and failed if HasFaults. Its warnings
// are the faults of the nodes that fail on both sides.
func (d *Difference) Data() *Data {
	data := d.result.Report.Data()
	var failed []*value.Value
	keys := value.TextKeys("side", "file", "line", "column", "message", "nodes")
	for _, f := range d.result.Failures {
		for _, each := range diagnose(SeverityError, f.Faults) {
			failed = append(failed, value.Record(keys, value.Of(f.Side.Role),
				value.Of(each.File), value.IntOf(each.Line), value.IntOf(each.Column), value.Of(each.Message), value.ListOf(each.Nodes)))
		}
	}
	if failed != nil {
		data.Set("failed", value.NewList(failed, diag.Pos{}))
	}
	return &Data{data.Map(diag.Pos{}), d.result.StillFail}
}
