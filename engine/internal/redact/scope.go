// Package redact hides secrets in what is shown or published. A scalar is
// secret by the keys and item ids above it, or by what its text holds.
package redact

import (
	"slices"
	"strconv"
	"strings"

	"ferroclass/engine/internal/value"
)

// Mask stands in place of a secret.
const Mask = "<redacted>"

// idKey is the member that names an item of a list.
const idKey = "id"

// Policy overrules the words in keys, at some paths and below them. The segment
// * matches any one key or item, and Redact wins over Keep.
type Policy struct{ Redact, Keep [][]string }

// Scope is a place in a tree of parameters. The zero value is the top, without a policy.
type Scope struct {
	ahead          Policy // what is left of each path that may still match
	redacted, kept bool   // by the policy
	underWord      bool   // a key or item id above has a secret word
	isReference    bool   // the own key ends in _ref
	isItem, isID   bool
}

// Everything is a place where each scalar is secret, at any depth.
var Everything = Scope{redacted: true}

// Top returns the top of a tree under the policy.
func (p Policy) Top() Scope { return Scope{ahead: p} }

// At returns the place that some keys lead to.
func (s Scope) At(keys ...string) Scope {
	for _, key := range keys {
		isID := s.isItem && key == idKey
		s = s.below(key)
		s.isID, s.isReference = isID, strings.HasSuffix(key, "_ref")
	}
	return s
}

// Item returns the place of an item of a list, which goes by its id or else by its index.
func (s Scope) Item(index int, item *value.Value) Scope {
	if id := item.Get(idKey); id != nil && !id.Kind().IsContainer() {
		return s.ItemNamed(id.Text())
	}
	return s.ItemNamed(strconv.Itoa(index))
}

// ItemNamed returns the place of the item with an id.
func (s Scope) ItemNamed(id string) Scope {
	s = s.below(id)
	s.isItem = true
	return s
}

// Member returns the place of one member of the list or map that is here.
func (s Scope) Member(parent *value.Value, index int) Scope {
	if parent.Kind() == value.Map {
		return s.At(parent.Keys().List()[index].Text())
	}
	return s.Item(index, parent.Items()[index])
}

func (s Scope) below(name string) Scope {
	next := Scope{underWord: s.underWord || hasSecretWord(name)}
	next.ahead.Redact, next.redacted = advance(s.ahead.Redact, name, s.redacted)
	next.ahead.Keep, next.kept = advance(s.ahead.Keep, name, s.kept)
	return next
}

// advance takes one segment off the paths that it matches, and tells whether one has ended here or above.
func advance(paths [][]string, name string, endedAbove bool) (rest [][]string, ended bool) {
	for _, path := range paths {
		if path[0] != name && path[0] != "*" {
			continue
		}
		if len(path) == 1 {
			return nil, true
		}
		rest = append(rest, path[1:])
	}
	return rest, endedAbove
}

// IsSecret reports whether a scalar here is redacted, whatever it holds.
func (s Scope) IsSecret() bool {
	return !s.isID && (s.redacted || s.underWord && !s.kept && !s.isReference)
}

// IsUnderSecret reports whether all below here is secret, apart from ids and keys that end in _ref.
func (s Scope) IsUnderSecret() bool { return s.At("").IsSecret() }

// Value returns v, which is here, without its secrets. That is v itself if it has none.
func (s Scope) Value(v *value.Value) *value.Value {
	if !v.Kind().IsContainer() {
		return s.scalar(v)
	}
	var changed []*value.Value
	for i, item := range v.Items() {
		if shown := s.Member(v, i).Value(item); shown != item {
			if changed == nil {
				changed = slices.Clone(v.Items())
			}
			changed[i] = shown
		}
	}
	if changed == nil {
		return v
	}
	return v.WithItems(changed)
}

func (s Scope) scalar(v *value.Value) *value.Value {
	if s.IsSecret() || v.Is(value.Secret) {
		return value.NewString(Mask, v.Pos())
	}
	if shown := Text(v.Text()); shown != v.Text() && !s.isID {
		return value.NewString(shown, v.Pos())
	}
	return v
}
