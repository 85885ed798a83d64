package inherit

import (
	"cmp"
	"slices"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/store"
	"ferroclass/engine/internal/value"
)

// Chain is a node with its classes in merge order.
type Chain struct {
	Node *store.Entry
	Own  *entity.Entity // the node's file; nil if it cannot be read
	*lineage

	Applications     *value.Value
	Environment      *entity.Environment
	NamesEnvironment bool          // it is not just the default
	Input            resolve.Input // lacks only Queries

	isSurvey bool
}

// lineage is what a node's classes amount to. Nodes that list the same classes share one.
type lineage struct {
	Steps    []*Step      // the classes in merge order
	Classes  *value.Value // the list that results show
	Resolved []string     // the merged classes that were listed with a reference
	Survey

	skipped             []*Step
	applications        *value.Value
	environment         *entity.Environment // of the last class that has one
	parameters, exports *value.Value
}

// Step is one class, and the entry that brought it in.
type Step struct {
	Name   string
	Entity *entity.Entity
	Parent *Step // nil if the node or a mapping lists it
	Mapped bool  // a mapping lists it
	index  int32 // of the entry
}

// Chain returns the chain of the node at a place; override, if set, replaces its
// environment. With a fault, only Node, Own and Environment are known.
func (h *Hierarchy) Chain(place int, override *entity.Environment) (*Chain, *diag.Fault) {
	c := &Chain{Node: &h.snapshot.Nodes.Entries[place]}
	own, fault := h.Node(place)
	if fault != nil {
		return c, fault
	}
	c.Own = own
	return h.link(c, override)
}

// link completes a chain that has its node's file.
func (h *Hierarchy) link(c *Chain, override *entity.Environment) (*Chain, *diag.Fault) {
	named := cmp.Or(override, c.Own.Environment)
	c.Environment = cmp.Or(named, h.DefaultEnvironment)
	l, fault := h.library(c.Environment)
	if fault != nil {
		return c, fault
	}
	mapped, fault := h.mappedClasses(c.Node)
	if fault != nil {
		return c, fault
	}
	c.lineage, fault = l.lineage(c, mapped, named)
	c.Environment = cmp.Or(named, c.environment, h.DefaultEnvironment)
	c.NamesEnvironment = c.Environment != h.DefaultEnvironment
	if fault != nil {
		return c, fault
	}
	c.Applications = c.applications
	if len(c.Own.Applications) > 0 {
		c.Applications = applyApplications(c.applications.Items(), c.Own.Applications)
	}
	c.Input = resolve.Input{
		Parameters: merge.Pile(c.parameters, c.Own.Parameters),
		Exports:    merge.Pile(c.exports, c.Own.Exports),
		Automatic:  h.automatic(c.Node, c.Environment),
	}
	return c, nil
}

func (l *library) lineage(c *Chain, mapped []string, named *entity.Environment) (*lineage, *diag.Fault) {
	var key strings.Builder
	if c.isSurvey {
		key.WriteByte(' ')
	}
	for _, name := range mapped {
		key.WriteString(name + " ")
	}
	for _, entry := range c.Own.Classes {
		key.WriteByte('/')
		key.WriteString(entry.Text())
		if strings.HasPrefix(entry.Text(), ".") {
			key.WriteString(" " + c.Node.Name)
		}
	}
	// A space or slash in a name would make the key ambiguous; such a name fails below.
	includes := l.includes(c.Own.Classes, c.Node)
	mappedIncludes := l.includes(value.ListOf(mapped).Items(), nil)
	isValid := !slices.ContainsFunc(slices.Concat(includes, mappedIncludes), func(i include) bool { return i.fault != nil })
	if known, ok := l.lineages.Load(key.String()); ok && isValid {
		return known.(*lineage), nil
	}
	w := newWalk(l, c, named)
	if fault := w.run(mappedIncludes, includes); fault != nil || w.dependsOnNode {
		return w.lineage, fault
	}
	known, _ := l.lineages.LoadOrStore(key.String(), w.lineage)
	return known.(*lineage), nil
}

// entryPos returns where a class is listed. A mapping has no place.
func (c *Chain) entryPos(step *Step) diag.Pos {
	switch {
	case step.Mapped:
		return diag.Pos{}
	case step.Parent == nil:
		return c.Own.Classes[step.index].Pos()
	}
	return step.Parent.Entity.Classes[step.index].Pos()
}

// StepAt returns the class whose file holds a place, or nil if the node's or none does.
func (c *Chain) StepAt(pos diag.Pos) (found *Step) {
	if c.lineage == nil || pos.File == nil {
		return nil
	}
	// In a file of many documents it is the last one to start at or before the place.
	start := int32(-1)
	holds := func(e *entity.Entity) bool {
		return e.Pos.File == pos.File && start < e.Pos.Line && e.Pos.Line <= pos.Line
	}
	if holds(c.Own) {
		start = c.Own.Pos.Line
	}
	for _, step := range c.Steps {
		if holds(step.Entity) {
			found, start = step, step.Entity.Pos.Line
		}
	}
	return found
}

// WithInclusion returns a fault that says how the class of a step came into the chain, from there up to the node.
func (c *Chain) WithInclusion(fault *diag.Fault, step *Step) *diag.Fault {
	var trail []diag.Note
	for ; step != nil; step = step.Parent {
		text := "class " + diag.Clip(step.Name) + " is included"
		if step.Mapped {
			text += " by class_mappings"
		}
		trail = append(trail, diag.Note{Text: text, Pos: c.entryPos(step), IsTrail: true})
	}
	noted := fault.Copy()
	noted.Notes = append(noted.Notes, diag.Abridge(trail)...)
	return noted
}

// HasClass reports whether the node has a class at any depth, by its listed or its resolved name.
func (c *Chain) HasClass(name string) bool {
	return hasText(c.Classes.Items(), name) || slices.Contains(c.Resolved, name)
}

// ListsClass reports whether the node's own file lists a class.
func (c *Chain) ListsClass(name string) bool { return hasText(c.Own.Classes, name) }

// HasApplication reports whether the node has an application.
func (c *Chain) HasApplication(name string) bool { return hasText(c.Applications.Items(), name) }

func hasText(items []*value.Value, text string) bool {
	return slices.ContainsFunc(items, func(item *value.Value) bool { return item.Text() == text })
}

// Skipped returns a warning for each missing class that was skipped.
func (c *Chain) Skipped() []*diag.Fault {
	warnings := make([]*diag.Fault, len(c.skipped))
	for i, step := range c.skipped {
		warnings[i] = diag.New(diag.MissingClass, c.entryPos(step), "skipped the missing class %s", diag.Clip(step.Name))
	}
	return warnings
}
