package schema

import (
	"net/url"
	"strconv"
	"strings"

	"ferroclass/engine/internal/value"
)

// part is a schema within a file.
type part struct {
	*value.Value
	address url.URL
}

var pointerEscapes, pointerUnescapes = strings.NewReplacer("~", "~0", "/", "~1"), strings.NewReplacer("~1", "/", "~0", "~")

// at returns a member of a part, by key or index. Its Value is nil if there is none.
func (p part) at(segment string) part {
	p.address.Fragment, p.address.RawFragment = p.address.Fragment+"/"+pointerEscapes.Replace(segment), ""
	switch index, err := strconv.Atoi(segment); {
	case p.Value == nil:
	case p.Kind() == value.List && err == nil && 0 <= index && index < len(p.Items()):
		p.Value = p.Items()[index]
	default:
		p.Value = p.Get(segment)
	}
	return p
}

// members returns the items of a list, or the values of a map, with their indexes or keys.
func (p part) members(yield func(string, part) bool) {
	for i := 0; p.Value != nil && i < len(p.Items()); i++ {
		segment := p.Segment(i)
		if !yield(segment, p.at(segment)) {
			return
		}
	}
}

// target returns what a part's $ref names, if that is a file or a pointer into one.
func (s *Schema) target(from part) part {
	from.address.Fragment = "" // or a $ref of # would keep it
	address, err := from.address.Parse(from.Get("$ref").Text())
	if err != nil || address.Fragment != "" && address.Fragment[0] != '/' {
		return part{}
	}
	pointer := address.Fragment
	address.Fragment, address.RawFragment = "", ""
	found := part{s.documents[address.String()], *address}
	for _, segment := range strings.Split(pointer, "/")[1:] {
		found = found.at(pointerUnescapes.Replace(segment))
	}
	return found
}
