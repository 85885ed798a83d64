// Package compare finds what differs between two renderings of a fleet, and shows it as data or as text.
package compare

import (
	"encoding/binary"
	"slices"
	"strings"

	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/value"
)

// pair is one place on both sides. A side is nil where it lacks the key.
type pair struct{ before, after *value.Value }

func (p pair) areBoth(kind value.Kind) bool {
	return p.before != nil && p.after != nil && p.before.Kind() == kind && p.after.Kind() == kind
}

// canBeEntered holds for two maps, unless a key changes its type: 1 and "1" would have one path.
func (p pair) canBeEntered() bool {
	if !p.areBoth(value.Map) {
		return false
	}
	retypes := func(m, other *value.Value) bool {
		return m.Is(value.BeyondJSON) && slices.ContainsFunc(m.Keys().List(), func(key *value.Key) bool {
			return other.Keys().FindKey(key) < 0 && other.Keys().Find(key.Name) >= 0
		})
	}
	return !retypes(p.before, p.after) && !retypes(p.after, p.before)
}

// eachDifference visits the places below path that differ. It enters maps, and takes a list as a whole.
func eachDifference(path []string, p pair, visit func(path []string, p pair)) {
	if p.before == p.after { // values are shared, so this is the usual case
		return
	}
	if !p.canBeEntered() {
		if !value.Same(p.before, p.after) {
			visit(path, p)
		}
		return
	}
	kept := 0
	for i, key := range p.after.Keys().List() {
		member := pair{p.before.Member(key, i), p.after.Items()[i]}
		if member.before != nil {
			kept++
		}
		eachDifference(append(path, key.Text()), member, visit)
	}
	if kept == len(p.before.Items()) {
		return
	}
	for i, key := range p.before.Keys().List() {
		if p.after.Member(key, i) == nil {
			visit(append(path, key.Text()), pair{before: p.before.Items()[i]})
		}
	}
}

// appendIdentity appends bytes that two values share exactly when they are value.Same.
func appendIdentity(out []byte, v *value.Value) []byte {
	if v == nil {
		return append(out, 0xff)
	}
	out = binary.AppendUvarint(appendScalar(out, v.Kind(), v.Text()), uint64(len(v.Items())))
	if v.Kind() != value.Map {
		for _, item := range v.Items() {
			out = appendIdentity(out, item)
		}
		return out
	}
	byText := func(a, b *value.Key) int { return strings.Compare(a.Text(), b.Text()) }
	for _, key := range slices.SortedStableFunc(slices.Values(v.Keys().List()), byText) {
		out = appendIdentity(appendScalar(out, key.Kind(), key.Text()), v.Member(key, 0))
	}
	return out
}

func appendScalar(out []byte, kind value.Kind, text string) []byte {
	return append(binary.AppendUvarint(append(out, byte(kind)), uint64(len(text))), text...)
}

// redacted returns the pair as it may be shown. If one side took in a secret, the other may spell it out.
func (p pair) redacted(scope redact.Scope) pair {
	hide := func(v, other *value.Value) *value.Value {
		if v == nil {
			return nil
		}
		if other != nil && other.Is(value.Secret) && !other.Kind().IsContainer() && !v.Kind().IsContainer() {
			v = v.AsSecret()
		}
		return scope.Value(v)
	}
	return pair{hide(p.before, p.after), hide(p.after, p.before)}
}
