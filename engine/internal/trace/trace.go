package trace

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/explain"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/inherit"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/value"
)

type tracer struct {
	evaluator *resolve.Evaluator
	chain     *inherit.Chain
	top       *place
	notes     notes

	subjects []*subject // in the order in which they were first needed
	byPath   map[string]*subject
	vias     map[*inherit.Step][]string
}

// subject is a path or query, and its history before it is redacted.
type subject struct {
	record   explain.Record
	path     expr.Path // nil for a query
	fault    *diag.Fault
	entries  []*entry
	isSecret bool // all of it, since it makes a secret
}

// Explain returns the history of a parameter, and why it has no value if it
// fails or no file ever set it. The evaluator is a new one for the chain. If it
// tracks secrets, the record is redacted.
func Explain(e *resolve.Evaluator, chain *inherit.Chain, path expr.Path) (*explain.Record, *diag.Fault) {
	t := &tracer{
		evaluator: e, chain: chain, top: NewWrites(e, chain).top,
		notes: notes{}, byPath: map[string]*subject{}, vias: map[*inherit.Step][]string{},
	}
	e.Watch(resolve.Watcher{Uses: t.notes.add})
	asked := t.parameter(path)
	for i := 0; i < len(t.subjects); i++ {
		if t.trace(t.subjects[i]); e.Spent() != nil {
			return nil, e.Spent()
		}
	}
	if len(asked.entries) == 0 && asked.fault == nil {
		parent, reached, _ := e.Head(path)
		return nil, resolve.DeadEnd{Syntax: e.Syntax, Segments: path.Texts(), Reached: reached, Parent: parent}.Fault()
	}
	t.spreadSecrecy()
	for i, s := range t.subjects {
		t.complete(s)
		if i > 0 {
			asked.record.References = append(asked.record.References, &s.record)
		}
	}
	return &asked.record, asked.fault
}

// subject returns the one subject of a name.
func (t *tracer) subject(name string) *subject {
	if t.byPath[name] == nil {
		t.byPath[name] = &subject{record: explain.Record{Node: t.chain.Node.Name, Path: name}}
		t.subjects = append(t.subjects, t.byPath[name])
	}
	return t.byPath[name]
}

func (t *tracer) parameter(path expr.Path) *subject {
	s := t.subject(t.evaluator.Syntax.JoinPath(path.Texts()))
	s.path = path
	return s
}

func (t *tracer) query(used resolve.Use) *subject {
	s := t.subject(used.Source)
	r := &s.record
	if r.Answered != nil {
		return s
	}
	r.Value, r.Fails, r.Answered = used.Answer, used.Answer == nil, []string{}
	if r.Fails {
		return s
	}
	for i, item := range used.Answer.Items() {
		if used.Answer.Kind() == value.Map {
			item = used.Answer.Keys().List()[i].Value()
		}
		r.Answered = append(r.Answered, item.Text())
	}
	return s
}

func (t *tracer) trace(s *subject) {
	if s.path == nil {
		return
	}
	s.record.Value, s.fault = t.evaluator.Parameter(s.path)
	s.record.Fails, s.entries = s.fault != nil, t.top.history(s.path)
	t.findUses(s.path, s.entries)
}
