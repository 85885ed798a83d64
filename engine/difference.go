package engine

import (
	"strings"

	"ferroclass/engine/internal/compare"
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/display"
	"ferroclass/engine/internal/value"
)

// Difference is what a change does to the nodes of an inventory.
type Difference struct {
	report    *compare.Report
	failures  []failure     // the sides on which some node fails that does not fail on the other
	stillFail []*diag.Fault // of the nodes that fail on both sides
	isFull    bool
}

type failure struct {
	side        *side
	nodes       int
	diagnostics []Diagnostic
}

// newDifference takes the faults of each node, by side.
func newDifference(report *compare.Report, sides [2]*side, faults [][2][]*diag.Fault) *Difference {
	d := &Difference{report: report}
	for _, which := range []int{newSide, oldSide} {
		var own []*diag.Fault
		count := 0
		for _, found := range faults {
			if found[which] != nil && found[oldSide+newSide-which] == nil {
				own, count = append(own, found[which]...), count+1
			}
		}
		if count > 0 {
			d.failures = append(d.failures, failure{sides[which], count, diagnose(SeverityError, own)})
		}
	}
	for _, found := range faults {
		if found[oldSide] != nil && found[newSide] != nil {
			d.stillFail = append(d.stillFail, found[newSide][0].Copy().Note(diag.Pos{}, "the node fails on both sides, so it is not compared"))
		}
	}
	return d
}

// IsEmpty reports whether the sides agree.
func (d *Difference) IsEmpty() bool { return d.report.IsEmpty() && !d.HasFaults() }

// HasFaults reports whether a node fails on one side only.
func (d *Difference) HasFaults() bool { return len(d.failures) > 0 }

// Unabridged returns the same difference, whose Text cuts no value short and names every node.
func (d *Difference) Unabridged() *Difference {
	twin := *d
	twin.isFull = true
	return &twin
}

// Text shows the difference to a person.
func (d *Difference) Text(style Style) string {
	var text strings.Builder
	for _, f := range d.failures {
		text.WriteString(style.Paint(display.Red, compare.Count(f.nodes, "node")+" failed on "+f.side.String()) + "\n\n")
		text.WriteString(Report(f.diagnostics) + "\n\n")
	}
	if len(d.stillFail) > 0 {
		text.WriteString(style.Paint(display.Yellow, compare.Count(len(d.stillFail), "node")+" failed on both sides") + "\n\n")
	}
	return text.String() + d.report.Text(style, d.isFull)
}

// Data returns {added, removed, changes}, and failed if HasFaults. Its warnings
// are the faults of the nodes that fail on both sides.
func (d *Difference) Data() *Data {
	data := d.report.Data()
	var failed []*value.Value
	keys := value.TextKeys("side", "file", "line", "column", "message", "nodes")
	for _, f := range d.failures {
		for _, each := range f.diagnostics {
			failed = append(failed, value.Record(keys, value.Of(f.side.role),
				value.Of(each.File), value.IntOf(each.Line), value.IntOf(each.Column), value.Of(each.Message), value.ListOf(each.Nodes)))
		}
	}
	if failed != nil {
		data.Set("failed", value.NewList(failed, diag.Pos{}))
	}
	return &Data{data.Map(diag.Pos{}), d.stillFail}
}
