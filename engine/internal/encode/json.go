package encode

import (
	"unicode/utf16"
	"unicode/utf8"

	"ferroclass/engine/internal/value"
)

// jsonSyntax writes JSON as Python's json module does.
type jsonSyntax struct{ Format }

func (s *jsonSyntax) value(out []byte, v *value.Value, depth int) []byte {
	switch v.Kind() {
	case value.String:
		return s.text(out, v.Text(), v.Traits())
	case value.Map:
		v = s.ordered(v)
		for i, item := range v.Items() {
			out = s.value(s.key(out, v, i, depth), item, depth+1)
		}
		return s.endMap(out, v, depth)
	case value.List:
		if len(v.Items()) == 0 {
			return append(out, "[]"...)
		}
		return s.items(out, v, 0, len(v.Items()), depth)
	case value.Date:
		return s.text(out, v.Written(), value.HasUnprintable)
	case value.Binary:
		return s.text(out, v.Text(), 0)
	default:
		return append(out, jsonWord(v.Kind(), v.Text())...)
	}
}

func (s *jsonSyntax) items(out []byte, list *value.Value, from, to, depth int) []byte {
	for i, item := range list.Items()[from:to] {
		separator := byte(',')
		if from+i == 0 {
			separator = '['
		}
		out = s.value(s.newline(append(out, separator), depth+1), item, depth+1)
	}
	if to < len(list.Items()) {
		return out
	}
	return append(s.newline(out, depth), ']')
}

func (s *jsonSyntax) key(out []byte, m *value.Value, index, depth int) []byte {
	separator := byte(',')
	if index == 0 {
		separator = '{'
	}
	key := m.Keys().List()[index]
	out = s.text(s.newline(append(out, separator), depth+1), keyText(key), key.Traits())
	if s.Compact {
		return append(out, ':')
	}
	return append(out, ": "...)
}

func (s *jsonSyntax) endMap(out []byte, m *value.Value, depth int) []byte {
	if len(m.Items()) == 0 {
		return append(out, "{}"...)
	}
	return append(s.newline(out, depth), '}')
}

func (s *jsonSyntax) ending() string { return "\n" }

func (s *jsonSyntax) newline(out []byte, depth int) []byte {
	if s.Compact {
		return out
	}
	return indent(append(out, '\n'), depth)
}

// keyText spells a key as JSON does.
func keyText(key *value.Key) string {
	if key.Kind() == value.String {
		return key.Text()
	}
	return jsonWord(key.Kind(), key.Text())
}

func jsonWord(kind value.Kind, text string) string {
	if kind == value.Int {
		return text
	}
	switch text {
	case "None":
		return "null"
	case "True":
		return "true"
	case "False":
		return "false"
	case "inf":
		return "Infinity"
	case "-inf":
		return "-Infinity"
	case "nan":
		return "NaN"
	}
	return text
}

const needsEscape = value.HasUnprintable | value.HasEscapable

func (s *jsonSyntax) text(out []byte, text string, traits value.Traits) []byte {
	out = append(out, '"')
	if traits&needsEscape != 0 {
		out = appendEscaped(out, text, s.escape)
	} else {
		out = append(out, text...)
	}
	return append(out, '"')
}

// appendEscaped appends the inside of a double-quoted text.
func appendEscaped(out []byte, text string, escapeUnprintable func([]byte, rune) []byte) []byte {
	copied := 0
	for at := 0; at < len(text); {
		traits := value.ByteTraits(text[at])
		if traits&needsEscape == 0 {
			at++
			continue
		}
		out = append(out, text[copied:at]...)
		char, width := utf8.DecodeRuneInString(text[at:])
		if traits == value.HasEscapable {
			out = append(out, '\\', byte(char))
		} else {
			out = escapeUnprintable(out, char)
		}
		at += width
		copied = at
	}
	return append(out, text[copied:]...)
}

func (s *jsonSyntax) escape(out []byte, char rune) []byte {
	switch {
	case char == '\n', char == '\r', char == '\t':
		return value.AppendEscape(out, char)
	case char == '\b':
		return append(out, `\b`...)
	case char == '\f':
		return append(out, `\f`...)
	case char <= 0xffff:
		return appendCodeUnit(out, char)
	case s.NoSurrogates:
		return utf8.AppendRune(out, char)
	}
	high, low := utf16.EncodeRune(char)
	return appendCodeUnit(appendCodeUnit(out, high), low)
}

func appendCodeUnit(out []byte, unit rune) []byte {
	const hex = "0123456789abcdef"
	return append(out, '\\', 'u', hex[unit>>12&15], hex[unit>>8&15], hex[unit>>4&15], hex[unit&15])
}
