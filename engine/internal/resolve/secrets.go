package resolve

import (
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/value"
)

// A value that a reference or query moves loses the keys above it, which made it
// secret. With Options.TracksSecrets it gets the flag value.Secret in their place.

// TrackingSecrets returns the same options with TracksSecrets on.
func (o *Options) TrackingSecrets() *Options {
	tracking := *o
	tracking.TracksSecrets = true
	return &tracking
}

func holdsSecret(done *value.Value) bool { return redact.Scope{}.Value(done) != done }

// tracked flags what a reference found. A path that is built from a secret stays out of messages.
func (e *Evaluator) tracked(s step, path expr.Path, isSecretPath bool, found spot, fault *diag.Fault) (spot, *diag.Fault) {
	switch {
	case fault == nil && isSecretPath:
		return e.concealed(found, redact.Everything, s), nil
	case fault == nil:
		return e.concealed(found, e.scopeOf(e.parameters, path), s), nil
	case isSecretPath && fault.Kind == diag.MissingReference && fault.Pos == s.template.Pos():
		return spot{}, e.fault(s, fault.Kind, "cannot resolve %s, whose path holds a secret", diag.Clip(s.source))
	}
	return spot{}, fault
}

// secretDefault flags a default that is built from a secret, and keeps its text out of messages.
func (e *Evaluator) secretDefault(s step, result *value.Value, fault *diag.Fault) (spot, *diag.Fault) {
	if fault != nil {
		return spot{}, e.fault(s, diag.BadSyntax, "invalid default in %s", diag.Clip(s.source))
	}
	return e.concealed(spot{head: result}, redact.Everything, s), nil
}

// Scope returns the place of a parameter, for redacting it.
func (e *Evaluator) Scope(path expr.Path) redact.Scope { return e.scopeOf(e.parameters, path) }

// scopeOf follows a path, since an item of a list goes by its id. Past where it leads, segments count as keys.
func (e *Evaluator) scopeOf(root *cell, path expr.Path) (scope redact.Scope) {
	at, fault := e.head(root)
	for i, segment := range path {
		if fault != nil || at.head.Find(segment) < 0 {
			return scope.At(path[i:].Texts()...)
		}
		index := at.head.Find(segment)
		scope = e.memberScope(scope, at, index)
		at, fault = e.descend(at, index)
	}
	return scope
}

var idName = value.NewName("id")

func (e *Evaluator) memberScope(scope redact.Scope, parent spot, index int) redact.Scope {
	// While a reference is being followed, resolving an id could make a cycle where there is none.
	if parent.head.Kind() == value.List && len(e.trail) == 0 {
		if item, fault := e.descend(parent, index); fault == nil && item.head.Kind() == value.Map && item.head.Find(idName) >= 0 {
			if id, fault := e.descend(item, item.head.Find(idName)); fault == nil {
				return scope.ItemNamed(id.head.Text())
			}
		}
	}
	return scope.Member(parent.head, index)
}

// concealed flags the scalars of a value that are secret because of its place.
func (e *Evaluator) concealed(at spot, scope redact.Scope, via step) spot {
	switch isContainer := at.head.Kind().IsContainer(); {
	case !isContainer && scope.IsSecret():
		return spot{head: at.head.AsSecret()}
	case !isContainer || !scope.IsUnderSecret(): // the keys inside it move with it
		return at
	}
	items := slices.Clone(at.head.Items())
	e.memory += linkWeight * len(items)
	for i, item := range items {
		inner := scope.Member(at.head, i)
		switch {
		case !item.Is(value.Unfinished):
			items[i] = e.concealed(spot{head: item}, inner, via).head
		case at.cell != nil:
			items[i] = (&link{target: e.member(at.cell, i), via: via, secret: &inner}).value()
		default: // a head that no cell has yet
			items[i] = (&link{target: e.arena.newCell(item), via: via, secret: &inner}).value()
		}
	}
	return spot{head: at.head.WithItems(items)}
}
