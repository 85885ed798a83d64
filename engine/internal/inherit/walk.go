package inherit

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/spell"
	"ferroclass/engine/internal/value"
)

type marks uint8

const (
	isListed marks = 1 << iota // in the classes that results show
	isOpen                     // its own classes are being merged
	isMerged
)

// walk builds a lineage, depth first.
type walk struct {
	*lineage
	library *library
	chain   *Chain
	named   *entity.Environment // the node's own, if it has one

	dependsOnNode bool
	expense
	secretNames map[*class]string // the entries as written, for messages, of the names that took in a secret
	*scratch
}

// scratch is the lists that a walk grows. The next walk uses their memory again.
type scratch struct {
	marks                     []marks // by the id of a class
	steps                     []*Step
	listed, applicationList   []*value.Value
	parameterList, exportList []*value.Value
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// newWalk returns a walk that can run once.
func newWalk(l *library, c *Chain, named *entity.Environment) *walk {
	return &walk{lineage: &lineage{}, library: l, chain: c, named: named, scratch: scratches.Get().(*scratch)}
}

func (w *walk) release() {
	s := w.scratch
	w.Steps = slices.Clone(s.steps)
	*s = scratch{
		emptied(s.marks), emptied(s.steps), emptied(s.listed),
		emptied(s.applicationList), emptied(s.parameterList), emptied(s.exportList),
	}
	scratches.Put(s)
}

func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}

func (w *walk) run(mapped, own []include) *diag.Fault {
	defer w.release()
	if fault := w.mergeAll(mapped, nil, true, 1); fault != nil {
		return fault
	}
	if w.library.Pillar != nil {
		w.parameterList = append(w.parameterList, w.library.Pillar)
	}
	if w.library.Automatic {
		w.parameterList = append(w.parameterList, automaticLayer)
	}
	if fault := w.mergeAll(own, nil, false, 1); fault != nil {
		return fault
	}
	w.Classes, w.applications = value.NewList(slices.Clone(w.listed), diag.Pos{}), applyApplications(nil, w.applicationList)
	w.parameters, w.exports = merge.Pile(w.parameterList...), merge.Pile(w.exportList...)
	return nil
}

func (w *walk) marksOf(c *class) *marks {
	if c.id >= len(w.marks) {
		w.marks = append(w.marks, make([]marks, 2*c.id+256-len(w.marks))...)
	}
	return &w.marks[c.id]
}

// mergeAll merges the classes that one file lists, and then notes its entries.
func (w *walk) mergeAll(includes []include, parent *Step, mapped bool, depth int) *diag.Fault {
	for i := range includes {
		c, fault := includes[i].listed, includes[i].fault
		if fault == nil && includes[i].template != nil {
			c, fault = w.resolveName(includes[i].template)
		}
		if fault != nil {
			if fault = w.passOver(w.chain.WithInclusion(fault, parent)); fault != nil {
				return fault
			}
			continue
		}
		if w.chain.isSurvey && c.entry != nil {
			w.Links = append(w.Links, Link{parent, c.entry.Name})
		}
		if *w.marksOf(c)&isMerged == 0 {
			if fault := w.passOver(w.merge(c, Step{Parent: parent, Mapped: mapped, index: int32(i)}, depth)); fault != nil {
				return fault
			}
		}
		if includes[i].template != nil && c.entry != nil && !slices.Contains(w.Resolved, c.entry.Name) {
			w.Resolved = append(w.Resolved, c.entry.Name)
		}
	}
	for i := range includes {
		if includes[i].listed == nil { // an invalid name, which a survey passes over
			continue
		}
		if m := w.marksOf(includes[i].listed); *m&isListed == 0 {
			*m |= isListed
			w.listed = append(w.listed, includes[i].listed.name)
		}
	}
	return nil
}

func (w *walk) merge(c *class, step Step, depth int) *diag.Fault {
	step.Name = c.name.Text()
	switch {
	case c.entry == nil:
		return w.skip(c, &step)
	case *w.marksOf(c)&isOpen != 0:
		return w.cycle(&step)
	case depth > limit.ClassDepth:
		return w.chain.WithInclusion(diag.New(diag.OverLimit, w.chain.entryPos(&step),
			"classes include classes deeper than the limit of %d levels", limit.ClassDepth), step.Parent)
	}
	w.library.load(c)
	if c.fault != nil && (c.entity == nil || !w.chain.isSurvey) {
		return w.chain.WithInclusion(c.fault, &step)
	}
	if fault := w.countFile(c.entity.Pos); fault != nil {
		return w.chain.WithInclusion(fault, &step)
	}
	step.Entity = c.entity
	*w.marksOf(c) |= isOpen
	if fault := w.mergeAll(c.includes, &step, false, depth+1); fault != nil {
		return fault
	}
	*w.marksOf(c) |= isMerged
	w.steps = append(w.steps, &step)
	w.parameterList = append(w.parameterList, c.entity.Parameters)
	if len(c.entity.Exports.Items()) > 0 {
		w.exportList = append(w.exportList, c.entity.Exports)
	}
	w.applicationList = append(w.applicationList, c.entity.Applications...)
	w.environment = cmp.Or(c.entity.Environment, w.environment)
	return nil
}

// resolveName fills in a class name from everything merged so far.
func (w *walk) resolveName(template *value.Value) (*class, *diag.Fault) {
	l := w.library
	e := resolve.New(l.Resolve.TrackingSecrets(), resolve.Input{
		Parameters: merge.Pile(w.parameterList...),
		Automatic:  l.automatic(w.chain.Node, cmp.Or(w.named, w.environment, l.DefaultEnvironment)),
	})
	defer e.Release()
	name, fault := e.Value(template)
	w.dependsOnNode = w.dependsOnNode || e.UsedAutomatic()
	if fault != nil {
		return nil, fault.Copy().Note(template.Pos(), "the class name %s is resolved with only the classes before it,", diag.Clip(template.Text()))
	}
	if fault = w.countName(e.Memory(), template.Pos()); fault != nil {
		return nil, fault
	}
	if name.Kind().IsContainer() {
		return nil, diag.New(diag.BadName, template.Pos(), "the class name %s gives %s", diag.Clip(template.Text()), name.Kind())
	}
	named := l.class(name.String())
	if name.Is(value.Secret) {
		if w.secretNames == nil {
			w.secretNames = map[*class]string{}
		}
		w.secretNames[named] = template.Text()
	}
	return named, nil
}

// skip passes over a missing class, if the settings allow it.
func (w *walk) skip(c *class, step *Step) *diag.Fault {
	l := w.library
	allowed := l.SkipMissing && len(l.Skippable) == 0
	for i := 0; i < len(l.Skippable) && l.SkipMissing && !allowed; i++ {
		start, groups, fault := l.Skippable[i].Search(step.Name)
		if fault != nil {
			fault.Pos = w.chain.entryPos(step)
			return fault
		}
		allowed = groups != nil && start == 0
	}
	step.Name = cmp.Or(w.secretNames[c], step.Name)
	if !allowed {
		return w.missing(step)
	}
	*w.marksOf(c) |= isMerged
	if l.WarnSkipped {
		w.skipped = append(w.skipped, step)
	}
	return nil
}

func (w *walk) missing(step *Step) *diag.Fault {
	fault := diag.New(diag.MissingClass, w.chain.entryPos(step), "class %s not found", diag.Clip(step.Name))
	if step.Mapped {
		fault.Pos = w.chain.Node.Pos()
		fault.Note(diag.Pos{}, "it is listed by class_mappings")
	}
	catalog := w.library.catalog
	fault.Suggest = func() (diag.Note, bool) {
		return diag.DidYouMean(spell.Name(step.Name, catalog.Names()))
	}
	return w.chain.WithInclusion(fault, step.Parent)
}

func (w *walk) cycle(closing *Step) *diag.Fault {
	names := []string{closing.Name}
	for step := closing.Parent; len(names) == 1 || names[len(names)-1] != closing.Name; step = step.Parent {
		names = append(names, step.Name)
	}
	slices.Reverse(names)
	fault := diag.New(diag.ClassCycle, w.chain.entryPos(closing), "class cycle: %s", diag.Clip(strings.Join(names, " > ")))
	fault.Loop = names
	return w.chain.WithInclusion(fault, closing.Parent)
}
