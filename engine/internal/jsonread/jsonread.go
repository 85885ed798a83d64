// Package jsonread turns JSON into values that know where they were written.
// encoding/json checks the syntax and decodes escapes.
package jsonread

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

// Read returns the value of a file. Of a repeated key the last counts.
func Read(file *diag.File) (*value.Value, *diag.Fault) { return read(file, file) }

// ReadPython is Read for the JSON that Python writes, which has Infinity, -Infinity and NaN.
func ReadPython(file *diag.File) (*value.Value, *diag.Fault) {
	// Each mask is as long as its word, and valid both as a value and inside a string.
	masked := strings.NewReplacer("-Infinity", "[]       ", "Infinity", "[]      ", "NaN", "[] ").Replace(string(file.Text))
	return read(file, &diag.File{Name: file.Name, Text: []byte(masked)})
}

// read takes the values from file, if checked is valid JSON.
func read(file, checked *diag.File) (*value.Value, *diag.Fault) {
	if fault := yamlread.CheckEncoding(file); fault != nil {
		return nil, fault
	}
	if !json.Valid(checked.Text) {
		return nil, syntaxFault(checked)
	}
	s := scanner{text: string(file.Text), pos: diag.Pos{File: file, Line: 1, Column: 1}}
	return s.value(1)
}

// syntaxFault quotes no character of the file.
func syntaxFault(file *diag.File) *diag.Fault {
	err, _ := errors.AsType[*json.SyntaxError](json.Unmarshal(file.Text, new(json.RawMessage)))
	at := max(int(err.Offset)-1, 0)
	pos, problem := file.At(at), err.Error()
	if strings.HasSuffix(problem, "exceeded max depth") {
		return value.TooDeep(pos)
	}
	if rest, ok := strings.CutPrefix(problem, "invalid character '"); ok {
		_, context, _ := strings.Cut(rest[1:], "' ")
		problem = "unexpected character " + context
	}
	return diag.New(diag.BadJSON, pos, "invalid JSON: %s", cmp.Or(likelyCause(file.Text[:at], file.Text[at:]), problem))
}

// likelyCause is given the text before a syntax error, and the rest.
func likelyCause(before, rest []byte) string {
	starts := func(text string) bool { return bytes.HasPrefix(rest, []byte(text)) }
	switch {
	case starts("<<<<<<< "):
		return "the file has an unresolved merge conflict"
	case starts("```"):
		return "remove the ``` of Markdown"
	case starts("//"), starts("/*"), starts("#"):
		return "JSON has no comments"
	case starts("\u00a0"):
		return "a no-break space (U+00A0) stands here; JSON needs an ordinary space"
	case (starts("}") || starts("]")) && bytes.HasSuffix(bytes.TrimSpace(before), []byte(",")):
		return "remove the comma after the last member"
	}
	return ""
}

// scanner walks a text that is known to be valid.
type scanner struct {
	text string // what is left
	pos  diag.Pos
}

// next skips to the next value or closing bracket, and returns its first byte.
func (s *scanner) next() byte {
	for ; strings.IndexByte(" \t\r\n,:", s.text[0]) >= 0; s.text = s.text[1:] {
		s.pos.Column++
		if s.text[0] == '\n' {
			s.pos.Line, s.pos.Column = s.pos.Line+1, 1
		}
	}
	return s.text[0]
}

func (s *scanner) take(length int) (token string) {
	token, s.text = s.text[:length], s.text[length:]
	s.pos.Column += int32(utf8.RuneCountInString(token))
	return token
}

func (s *scanner) value(depth int) (*value.Value, *diag.Fault) {
	switch first, pos := s.next(), s.pos; {
	case first == '"':
		return value.NewString(s.string(), pos), nil
	case first != '[' && first != '{':
		return s.word()
	case depth > limit.Nesting:
		return nil, value.TooDeep(pos)
	}
	return s.container(depth)
}

func (s *scanner) container(depth int) (*value.Value, *diag.Fault) {
	pos := s.pos
	isMap := s.take(1) == "{"
	var members value.MapBuilder
	var items []*value.Value
	for s.next() != '}' && s.text[0] != ']' {
		var key *value.Key
		if keyPos := s.pos; isMap {
			key = value.TextKey(s.string(), keyPos)
		}
		item, fault := s.value(depth + 1)
		switch {
		case fault != nil:
			return nil, fault
		case isMap:
			members.Put(key, item)
		default:
			items = append(items, item)
		}
	}
	s.take(1)
	if isMap {
		return members.Map(pos), nil
	}
	return value.NewList(items, pos), nil
}

func (s *scanner) string() (text string) {
	end, hasEscape := 1, false
	for ; s.text[end] != '"'; end++ {
		if s.text[end] == '\\' {
			end, hasEscape = end+1, true
		}
	}
	token := s.take(end + 1)
	if !hasEscape {
		return token[1:end]
	}
	_ = json.Unmarshal([]byte(token), &text) // checked with the whole file
	return text
}

// word reads a number, a boolean or null.
func (s *scanner) word() (*value.Value, *diag.Fault) {
	pos := s.pos
	word := s.take(len(s.text) - len(strings.TrimLeft(s.text, "+-.0123456789EINaefilnrstuy")))
	digits, isNegative := strings.CutPrefix(word, "-")
	switch {
	case word == "null":
		return value.NewScalar(value.Null, value.None.Text(), word, pos), nil
	case word == "true" || word == "false":
		return value.NewScalar(value.Bool, value.BoolText(word == "true"), word, pos), nil
	case strings.ContainsAny(word, ".eEIN"):
		number, _ := strconv.ParseFloat(word, 64) // too large is infinite, as in Python
		return value.NewScalar(value.Float, value.FloatText(number), word, pos), nil
	case len(digits) > limit.IntegerDigits:
		return nil, value.TooManyDigits(pos)
	}
	return value.NewScalar(value.Int, value.IntText(isNegative, digits), word, pos), nil
}
