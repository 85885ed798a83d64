package inherit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/pattern"
	"ferroclass/engine/internal/store"
)

// Mapping is one entry of class_mappings: it gives classes to the nodes that match.
type Mapping struct {
	glob    pattern.Glob
	regexp  *pattern.Regexp
	classes [][]fragment
}

// fragment is some text of a class name, and then a group of the match, unless that is negative.
type fragment struct {
	text  string
	group int
}

// ParseMapping reads PATTERN CLASS...
func ParseMapping(source string) (*Mapping, *diag.Fault) {
	mapping, err := parseMapping(source)
	if err != nil {
		return nil, diag.New(diag.BadMapping, diag.Pos{}, "invalid entry of class_mappings: %s: %v", diag.Clip(source), err)
	}
	return mapping, nil
}

func parseMapping(source string) (*Mapping, error) {
	words, err := splitWords(source)
	if err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return nil, errors.New("it has no pattern")
	}
	mapping, first := &Mapping{}, words[0]
	switch {
	case strings.HasPrefix(source, "/"):
		mapping.regexp, err = pattern.CompileRegexp(first)
	case len(first) > 1 && first[0] == '/' && first[len(first)-1] == '/':
		mapping.regexp, err = pattern.CompileRegexp(first[1 : len(first)-1])
	default:
		mapping.glob = pattern.CompileGlob(first)
	}
	for i := 1; i < len(words) && err == nil; i++ {
		var class []fragment
		class, err = mapping.parseClass(words[i])
		mapping.classes = append(mapping.classes, class)
	}
	return mapping, err
}

func (m *Mapping) parseClass(word string) ([]fragment, error) {
	var fragments []fragment
	for m.regexp != nil && strings.Contains(word, `\`) {
		text, rest, _ := strings.Cut(word, `\`)
		name := rest[:min(2, len(rest)-len(strings.TrimLeft(rest, "0123456789")))]
		word = rest[len(name):]
		if named, ok := strings.CutPrefix(rest, "g<"); ok && strings.Contains(named, ">") {
			name, word, _ = strings.Cut(named, ">")
		}
		group, known := m.regexp.Group(name)
		if !known {
			return nil, fmt.Errorf(`the pattern has no group \%s`, strings.TrimSuffix(rest, word))
		}
		fragments = append(fragments, fragment{text, group})
	}
	return append(fragments, fragment{word, -1}), nil
}

// splitWords splits as Python's shlex does. If the text starts with a slash,
// slashes quote too, and a backslash before a digit stays.
func splitWords(text string) ([]string, error) {
	isRegexp := strings.HasPrefix(text, "/")
	var words []string
	var word []byte // nil between words
	var quote byte
	for at := 0; at < len(text); at++ {
		char := text[at]
		if quote == 0 && strings.IndexByte(" \t\r\n", char) >= 0 {
			if word != nil {
				words, word = append(words, string(word)), nil
			}
			continue
		}
		word = slices.Grow(word, 1)
		switch {
		case char == '\\' && quote != '\'':
			at++
			if at == len(text) {
				return nil, errors.New("it ends in a backslash")
			}
			next := text[at]
			if quote != 0 && next != quote && next != '\\' || isRegexp && '0' <= next && next <= '9' {
				word = append(word, '\\')
			}
			word = append(word, next)
		case quote != 0 && char == quote:
			quote = 0
		case quote == 0 && (char == '"' || char == '\'' || char == '/' && isRegexp):
			quote = char
		default:
			word = append(word, char)
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("it has no closing %c", quote)
	}
	if word != nil {
		words = append(words, string(word))
	}
	return words, nil
}

// appendClasses adds the mapping's classes that are not there yet, if subject matches.
func (m *Mapping) appendClasses(classes []string, subject string) ([]string, *diag.Fault) {
	var groups []string
	if m.regexp != nil {
		var fault *diag.Fault
		if _, groups, fault = m.regexp.Search(subject); groups == nil {
			return classes, fault
		}
	} else if !m.glob.Matches(subject) {
		return classes, nil
	}
	for _, fragments := range m.classes {
		name := ""
		for _, f := range fragments {
			name += f.text
			if f.group >= 0 {
				name += groups[f.group]
			}
		}
		if !slices.Contains(classes, name) {
			classes = append(classes, name)
		}
	}
	return classes, nil
}

func (h *Hierarchy) mappedClasses(node *store.Entry) (names []string, fault *diag.Fault) {
	subject := node.Name
	if h.MapByPath {
		subject = node.Path
	}
	for _, mapping := range h.Mappings {
		if names, fault = mapping.appendClasses(names, subject); fault != nil {
			fault.Pos = node.Pos()
			return nil, fault
		}
	}
	return names, nil
}
