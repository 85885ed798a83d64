package cascade

import (
	"ferroclass/engine/internal/discover"
	"ferroclass/engine/internal/redact"
)

// path leads from the top of the parameters to a value.
type path []segment

// segment is one step of a path: a key, or the id of an item.
type segment struct {
	name   string
	isItem bool
}

func (p path) String() string {
	names := make([]string, len(p))
	for i, s := range p {
		names[i] = s.name
	}
	return discover.Paths.JoinPath(names)
}

// weight is about how many bytes a copy and its text take.
func (p path) weight() (bytes int) {
	const perSegment = 24
	for _, s := range p {
		bytes += perSegment + len(s.name)
	}
	return bytes
}

// scope returns the path as redaction sees it.
func (p path) scope(policy redact.Policy) redact.Scope {
	scope := policy.Top()
	for _, s := range p {
		if s.isItem {
			scope = scope.ItemNamed(s.name)
		} else {
			scope = scope.At(s.name)
		}
	}
	return scope
}
