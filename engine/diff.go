package engine

import (
	"cmp"
	"slices"
	"sync/atomic"

	"ferroclass/engine/internal/compare"
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/encode"
	"ferroclass/engine/internal/parallel"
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
	sides, fault := openSides(&settings, &options)
	if fault != nil {
		return nil, asError(fault)
	}
	d := differ{sides: sides, options: &options}
	d.Syntax, d.ShowSecrets = settings.resolveOptions().Syntax, options.ShowSecrets
	if saved := slices.Concat(sides[oldSide].saved.Items(), sides[newSide].saved.Items()); len(saved) > 0 {
		d.Flag = compare.FlagCopies(saved)
	}
	return d.run()
}

// differ is one run of Diff.
type differ struct {
	compare.Comparison
	sides   [2]*side
	options *DiffOptions
}

func (d *differ) run() (*Difference, error) {
	d.sortNodes()
	names := slices.Concat(d.Common, d.Added)
	faults := make([][2][]*diag.Fault, len(names))
	var done atomic.Int64
	var overLimit atomic.Pointer[diag.Fault]
	parallel.Each(len(names), func(place int) {
		if overLimit.Load() != nil { // slow to find, and likely in every node
			return
		}
		faults[place] = d.compareNode(place, names[place])
		for which, found := range faults[place] {
			if len(found) > 0 && found[len(found)-1].Kind == diag.OverLimit {
				overLimit.Store(d.sides[which].blame(found[len(found)-1]))
			}
		}
		if d.options.Progress != nil {
			d.options.Progress(int(done.Add(1)), len(names))
		}
	})
	if fault := overLimit.Load(); fault != nil {
		return nil, asError(fault)
	}
	return newDifference(d.Report(), d.sides, faults), nil
}

func (d *differ) sortNodes() {
	for _, name := range d.sides[newSide].names() {
		if d.sides[oldSide].has(name) {
			d.Common = append(d.Common, name)
		} else {
			d.Added = append(d.Added, name)
		}
	}
	d.Removed = slices.DeleteFunc(d.sides[oldSide].names(), d.sides[newSide].has)
}

// compareNode keeps nothing of a node but what differs, so memory does not grow with the fleet.
func (d *differ) compareNode(place int, name string) (faults [2][]*diag.Fault) {
	var views [2]*value.Value
	views[newSide], faults[newSide] = d.sides[newSide].view(name)
	if place < len(d.Common) {
		views[oldSide], faults[oldSide] = d.sides[oldSide].view(name)
	}
	if before, after := views[oldSide], views[newSide]; before != nil && after != nil {
		if d.Flag != nil { // a side is saved JSON
			before, after = encode.AsJSON(before), encode.AsJSON(after)
		}
		d.Compare(place, before, after)
	}
	return faults
}
