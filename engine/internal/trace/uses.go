package trace

import (
	"slices"
	"strings"

	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/value"
)

// use is a reference or query that a value needs.
type use struct {
	source     string
	scope      redact.Scope // of the value that needs it
	isSecret   bool         // it makes a secret, or a part of one
	subject    *subject
	hasDefault bool
}

// notes is what the resolver has told of each text with references.
type notes map[*value.Value][]resolve.Use

// add notes repeats too, since to look for them would be quadratic in a long text.
func (n notes) add(template *value.Value, used resolve.Use) { n[template] = append(n[template], used) }

// findUses gives each entry that lasts, or fails, the references by which it adds to the value.
func (t *tracer) findUses(path expr.Path, entries []*entry) {
	var final *place
	owners := map[int]*entry{}
	for _, e := range entries {
		if !e.lasts(path) && e.step().Fault == nil {
			continue
		}
		if from := e.writes[e.index].supplier; from != nil {
			t.addUses(e, from.step().Value, from.rest, e.scope)
		} else {
			t.addUses(e, e.step().Value, nil, e.scope)
		}
		if e.lasts(path) {
			final, owners[e.index] = e.place, e
		}
	}
	if final != nil {
		t.findUsesBelow(final, owners)
	}
}

// findUsesBelow goes through what is left of the members that files wrote, given the entry for each write that lasts.
func (t *tracer) findUsesBelow(p *place, owners map[int]*entry) {
	r := p.lastRun()
	if r == nil || t.evaluator.Spent() != nil {
		return
	}
	r.spread()
	for _, member := range r.members {
		if !slices.ContainsFunc(member.writes, func(w write) bool { return w.supplier == nil && w.Value.Is(value.PerNode) }) {
			continue
		}
		member.record()
		last, inner := member.lastRun(), map[int]*entry{}
		for i, w := range member.writes {
			owner := owners[w.parent]
			if owner == nil || w.supplier != nil || member.steps[i].Fault == nil && (last == nil || i < last.indexes[0]) {
				continue
			}
			if member.steps[i].Effect != merge.Ignores {
				inner[i] = owner
				t.addUses(owner, w.Value, nil, member.scope)
			}
		}
		t.findUsesBelow(member, inner)
	}
}

func (p *place) lastRun() *run {
	for _, r := range slices.Backward(p.runs) {
		if !r.isAside {
			return r
		}
	}
	return nil
}

// addUses adds the references of a text. If only the part of its result at rest is needed, it leads there.
func (t *tracer) addUses(e *entry, template *value.Value, rest []string, scope redact.Scope) {
	syntax, shown := t.evaluator.Syntax, redact.Text(template.Text())
	isMasked := shown != template.Text()
	for _, used := range t.notes[template] {
		u := use{source: used.Source, scope: scope, hasDefault: used.HasDefault}
		u.isSecret = scope.IsSecret() || isMasked && !strings.Contains(shown, used.Source)
		switch {
		case used.Query != nil:
			u.subject = t.query(used)
		case rest != nil && t.isContainer(used.Path):
			path := syntax.JoinPath(append(used.Path.Texts(), rest...))
			u.source, u.subject = syntax.ReferenceOpen+path+syntax.ReferenceClose, t.parameter(syntax.SplitPath(path))
		default:
			u.subject = t.parameter(used.Path)
		}
		e.uses = append(e.uses, u)
	}
}

func (t *tracer) isContainer(path expr.Path) bool {
	head, reached, fault := t.evaluator.Head(path)
	return fault == nil && reached == len(path) && head.Kind().IsContainer()
}
