package encode

import "ferroclass/engine/internal/value"

// blockSyntax writes YAML in block style, laid out as PyYAML does. Each value
// and key starts right after the colon or dash before it, and ends no line.
type blockSyntax struct{ Format }

func (s *blockSyntax) value(out []byte, v *value.Value, depth int) []byte {
	switch {
	case len(v.Items()) == 0:
		if depth > 0 {
			out = append(out, ' ')
		}
		return appendYAMLLeaf(out, v, false)
	case v.Kind() == value.Map:
		return s.members(out, v, depth, depth == 0)
	}
	return s.items(out, v, 0, len(v.Items()), depth)
}

func (s *blockSyntax) items(out []byte, list *value.Value, from, to, depth int) []byte {
	return s.dashes(out, list.Items()[from:to], max(depth-1, 0), depth == 0 && from == 0) // level with their key
}

func (s *blockSyntax) members(out []byte, m *value.Value, depth int, sameLine bool) []byte {
	m = s.ordered(m)
	for i, item := range m.Items() {
		out = appendBlockKey(startLine(out, depth, sameLine && i == 0), m.Keys().List()[i], depth)
		out = s.value(out, item, depth+1)
	}
	return out
}

func (s *blockSyntax) dashes(out []byte, items []*value.Value, depth int, sameLine bool) []byte {
	for i, item := range items {
		out = append(startLine(out, depth, sameLine && i == 0), "- "...)
		switch {
		case len(item.Items()) == 0:
			out = appendYAMLLeaf(out, item, false)
		case item.Kind() == value.Map:
			out = s.members(out, item, depth+1, true)
		default:
			out = s.dashes(out, item.Items(), depth+1, true)
		}
	}
	return out
}

func (s *blockSyntax) key(out []byte, m *value.Value, index, depth int) []byte {
	return appendBlockKey(startLine(out, depth, depth == 0 && index == 0), m.Keys().List()[index], depth)
}

func (s *blockSyntax) endMap(out []byte, _ *value.Value, _ int) []byte { return out }

func (s *blockSyntax) ending() string { return "\n\n" }

func startLine(out []byte, depth int, sameLine bool) []byte {
	if sameLine {
		return out
	}
	return indent(append(out, '\n'), depth)
}

// longestSimpleKey keeps a key under YAML's 1,024 characters even if each byte is escaped.
const longestSimpleKey = 250

func appendBlockKey(out []byte, key *value.Key, depth int) []byte {
	if len(key.Text()) > longestSimpleKey {
		out = startLine(appendYAMLKey(append(out, "? "...), key, false), depth, false)
	} else {
		out = appendYAMLKey(out, key, false)
	}
	return append(out, ':')
}

// flowSyntax writes YAML in flow style, on one line.
type flowSyntax struct{ Format }

func (s *flowSyntax) value(out []byte, v *value.Value, depth int) []byte {
	switch {
	case len(v.Items()) == 0:
		return appendYAMLLeaf(out, v, true)
	case v.Kind() == value.Map:
		v = s.ordered(v)
		for i, item := range v.Items() {
			out = s.value(s.key(out, v, i, depth), item, depth+1)
		}
		return s.endMap(out, v, depth)
	}
	return s.items(out, v, 0, len(v.Items()), depth)
}

func (s *flowSyntax) items(out []byte, list *value.Value, from, to, depth int) []byte {
	for i, item := range list.Items()[from:to] {
		separator := ", "
		if from+i == 0 {
			separator = "["
		}
		out = s.value(append(out, separator...), item, depth+1)
	}
	if to < len(list.Items()) {
		return out
	}
	return append(out, ']')
}

func (s *flowSyntax) key(out []byte, m *value.Value, index, _ int) []byte {
	if index == 0 {
		out = append(out, '{')
	} else {
		out = append(out, ", "...)
	}
	key := m.Keys().List()[index]
	if len(key.Text()) > longestSimpleKey {
		out = append(out, "? "...)
	}
	return append(appendYAMLKey(out, key, true), ": "...)
}

func (s *flowSyntax) endMap(out []byte, _ *value.Value, _ int) []byte { return append(out, '}') }

func (s *flowSyntax) ending() string { return "\n\n" }
