package trace

import (
	"slices"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/explain"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/value"
)

// spreadSecrecy marks all that a secret is made from, which its own keys need not give away.
func (t *tracer) spreadSecrecy() {
	var marked []*subject
	mark := func(from *subject) {
		for _, e := range from.entries {
			for _, u := range e.uses {
				if (u.isSecret || from.isSecret) && !u.subject.isSecret {
					u.subject.isSecret, marked = true, append(marked, u.subject)
				}
			}
		}
	}
	for _, s := range t.subjects {
		mark(s)
	}
	for i := 0; i < len(marked); i++ {
		mark(marked[i])
	}
}

// complete turns a subject's entries into the layers of its record.
func (t *tracer) complete(s *subject) {
	numbers := make(map[*entry]int, len(s.entries))
	for i, e := range s.entries {
		numbers[e] = i + 1
	}
	scope := t.evaluator.Scope(s.path)
	if s.isSecret {
		scope = redact.Everything
	}
	if s.record.Value != nil && t.evaluator.TracksSecrets {
		s.record.Value = scope.Value(s.record.Value)
	}
	for _, e := range s.entries {
		layer := t.layer(s, e, scope)
		layer.DiscardedBy = numbers[e.discardedBy]
		for _, u := range e.uses {
			layer.Uses = append(layer.Uses, explain.Use{Source: t.source(u.source, u.scope), HasDefault: u.hasDefault, Record: &u.subject.record})
		}
		s.record.Layers = append(s.record.Layers, layer)
	}
}

func (t *tracer) layer(s *subject, e *entry, scope redact.Scope) explain.Layer {
	from := e.written()
	step := from.step()
	layer := explain.Layer{Pos: step.Pos(), Via: t.via(step.Pos()), Effect: e.effect, Fails: e.step().Fault != nil}
	if from.depth < len(s.path) {
		layer.Above = t.evaluator.Syntax.JoinPath(s.path[:from.depth].Texts())
	}
	// Only the resolver knows the id of an item that lasts, and only the place that of one that does not.
	if !s.isSecret && (layer.Above != "" || from.scope.IsUnderSecret()) {
		scope = from.scope
	}
	layer.Written = t.asWritten(step.Value, scope)
	switch shown := layer.Written; {
	case layer.Pos.File == nil:
		layer.Remark = "automatic"
	case step.Marks != 0:
		layer.Remark = "written as " + t.marked(step.Layer)
	case shown.Kind() >= value.Bool && shown.Kind() <= value.Float && !strings.EqualFold(shown.Written(), shown.Text()):
		layer.Remark = "written as " + diag.Clip(shown.Written())
	}
	return layer
}

func (t *tracer) via(pos diag.Pos) []string {
	last := t.chain.StepAt(pos)
	if t.vias[last] == nil {
		for step := last; step != nil; step = step.Parent {
			t.vias[last] = append(t.vias[last], step.Name)
		}
		slices.Reverse(t.vias[last])
	}
	return t.vias[last]
}

func (t *tracer) marked(layer merge.Layer) string {
	rules, key := t.evaluator.Rules, layer.Key.Text()
	if layer.Marks&merge.Constant != 0 {
		key = string(rules.ConstantMark) + key
	}
	if layer.Marks&merge.Override != 0 {
		key = string(rules.OverrideMark) + key
	}
	return key
}

// asWritten returns a file's value with its references as text, and with the marks back on its keys.
func (t *tracer) asWritten(v *value.Value, scope redact.Scope) *value.Value {
	switch {
	case v.Kind() == value.Deferred && !isTemplate(v): // no file has it, so it shows as its result
		if done, fault := t.evaluator.Value(v); fault == nil {
			return t.asWritten(done, scope)
		}
		return value.None
	case v.Kind() == value.Deferred:
		// Under a secret key, a lone reference only says where the secret is.
		if parts := v.Payload().(*expr.Template).Parts; len(parts) == 1 || !scope.IsSecret() || !t.evaluator.TracksSecrets {
			return value.Of(t.source(v.Text(), scope))
		}
		return value.Of(redact.Mask)
	case v.Kind() == value.List:
		items := make([]*value.Value, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = t.asWritten(item, scope.Item(i, item))
		}
		return v.WithItems(items)
	case v.Kind() == value.Map:
		return t.mapAsWritten(v, scope)
	case t.evaluator.TracksSecrets:
		return scope.Value(v)
	}
	return v
}

func (t *tracer) mapAsWritten(m *value.Value, scope redact.Scope) *value.Value {
	members := value.NewMapBuilder(len(m.Items()))
	for i, key := range m.Keys().List() {
		for _, layer := range (merge.Layer{Key: key, Value: m.Items()[i]}).AppendSpread(nil) {
			shown := key
			if layer.Marks != 0 {
				shown = value.TextKey(t.marked(layer), layer.Pos())
			}
			members.Put(shown, t.asWritten(layer.Value, scope.At(key.Text())))
		}
	}
	return members.Map(m.Pos())
}

func (t *tracer) source(text string, scope redact.Scope) string {
	if t.evaluator.TracksSecrets {
		return scope.Source(text, t.evaluator.Syntax)
	}
	return text
}
