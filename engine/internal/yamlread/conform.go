package yamlread

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"ferroclass/engine/internal/diag"
)

// unicodeBreaks end a line for YAML, but not for an editor or for grep.
var unicodeBreaks = []string{"\u0085", "\u2028", "\u2029"}

// suspects are the texts without which yaml.v3 and libyaml agree.
var suspects = append([]string{byteOrderMark, "! ", "!\t", "!\r", "!\n", "!<", ":,", ":]", ":}"}, unicodeBreaks...)

// conform corrects the trees where yaml.v3 reads a file otherwise than libyaml, and where it miscounts lines.
func conform(file *diag.File, roots []*yaml.Node) *diag.Fault {
	has := func(part string) bool { return bytes.Contains(file.Text, []byte(part)) }
	hasLoneReturn := bytes.Count(file.Text, []byte("\r")) > bytes.Count(file.Text, []byte("\r\n"))
	if !slices.ContainsFunc(suspects, has) && !hasLoneReturn && !bytes.HasSuffix(file.Text, []byte("!")) {
		return nil
	}
	s := newSource(file.Text)
	s.place(roots, false)
	hasMarks := has(byteOrderMark)
	for i, node := range s.nodes {
		if node.Kind != yaml.ScalarNode {
			continue
		}
		if hasMarks {
			node.Value = strings.ReplaceAll(node.Value, markStandIn, byteOrderMark)
		}
		if explicitTag(node.Node) == "" && startsWithTag(s.upToNext(i), node.Anchor) {
			setBareTag(node.Node)
		}
		if node.inFlow && node.Style&quotedOrBlock == 0 && strings.HasSuffix(node.Value, ":") && !isKey(s.text[node.start:]) {
			return Node{file, node.Node}.reading(nil).fault(node.Node, "invalid YAML: found unexpected ':'").
				Note(diag.Pos{}, "inside brackets or braces, put a space after a key's colon, or put the text in quotes")
		}
	}
	return nil
}

// source finds the text of nodes.
type source struct {
	text  []rune
	lines []sourceLine // as YAML counts them
	nodes []placedNode // in the order written
}

// sourceLine is where a line starts: in the text, and as a line and column that count only line feeds.
type sourceLine struct{ start, line, column int }

type placedNode struct {
	*yaml.Node
	start  int
	inFlow bool
}

func newSource(text []byte) *source {
	s := &source{text: bytes.Runes(text), lines: []sourceLine{{line: 1}}}
	for at, char := range s.text {
		switch last := s.lines[len(s.lines)-1]; {
		case char == '\n':
			s.lines = append(s.lines, sourceLine{at + 1, last.line + 1, 0})
		case char == '\r' && (at+1 == len(s.text) || s.text[at+1] != '\n'),
			char > unicode.MaxASCII && slices.Contains(unicodeBreaks, string(char)):
			s.lines = append(s.lines, sourceLine{at + 1, last.line, last.column + at + 1 - last.start})
		}
	}
	return s
}

// place lists nodes and all below them, and gives each the line and column that an editor shows.
func (s *source) place(nodes []*yaml.Node, inFlow bool) {
	for _, node := range nodes {
		start := len(s.text) // an empty last node can lie beyond the last line
		if node.Line <= len(s.lines) {
			line := s.lines[max(node.Line, 1)-1]
			start = min(line.start+max(node.Column, 1)-1, start)
			node.Line, node.Column = line.line, line.column+node.Column
		}
		s.nodes = append(s.nodes, placedNode{node, start, inFlow})
		s.place(node.Content, node.Style&yaml.FlowStyle != 0)
	}
}

func (s *source) upToNext(index int) []rune {
	start := s.nodes[index].start
	if index+1 == len(s.nodes) {
		return s.text[start:]
	}
	return s.text[start:max(start, s.nodes[index+1].start)]
}

// startsWithTag looks past a node's anchor, and the white space and comments after that.
func startsWithTag(text []rune, anchor string) bool {
	if anchor == "" || len(text) == 0 || text[0] != '&' {
		return len(text) > 0 && text[0] == '!'
	}
	inComment := false
	for _, char := range text[min(len("&")+len(anchor), len(text)):] {
		if inComment = char == '#' || inComment && char != '\n'; !inComment && !unicode.IsSpace(char) {
			return char == '!'
		}
	}
	return false
}

// setBareTag notes a lone !, which yaml.v3 drops.
func setBareTag(node *yaml.Node) {
	switch {
	case node.Value == "<<":
		node.Tag = "!!merge"
	case node.Value == "" && node.Style&quotedOrBlock == 0:
		node.Tag, node.Style = "!!str", yaml.TaggedStyle
	default:
		node.Tag, node.Style = "!", node.Style|yaml.TaggedStyle
	}
}

// isKey reports whether a plain scalar inside brackets ends at a colon and a space, and not at a colon and punctuation.
func isKey(text []rune) bool {
	for at := 1; at < len(text); at++ {
		if text[at-1] == ':' && strings.ContainsRune(",]} \t\r\n\u0085\u2028\u2029", text[at]) {
			return unicode.IsSpace(text[at])
		}
	}
	return false
}
