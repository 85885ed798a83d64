package expr

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// Query is one $[ OPTIONS exports:PATH if TESTS ].
type Query struct {
	Source                string
	AllEnvs, IgnoreErrors bool
	Select                Path // nil if the query asks for a list of nodes
	Tests                 []Test
}

// Test compares an export with a parameter of the asking node, or with a literal.
type Test struct {
	Or      bool // how it joins the tests before it
	Negated bool
	Export  Path
	Self    Path // nil with a literal
	Literal *value.Value
}

const blanks = " \t\r\n"

// words is what remains of a query's text.
type words struct{ rest string }

// take consumes a keyword, which needs no space after it.
func (w *words) take(keyword string) bool {
	w.rest = strings.TrimLeft(w.rest, blanks)
	if len(w.rest) < len(keyword) || !strings.EqualFold(w.rest[:len(keyword)], keyword) {
		return false
	}
	w.rest = w.rest[len(keyword):]
	return true
}

func (w *words) next() string {
	w.rest = strings.TrimLeft(w.rest, blanks)
	end := strings.IndexAny(w.rest, blanks)
	if end < 0 {
		end = len(w.rest)
	}
	word := w.rest[:end]
	w.rest = w.rest[end:]
	return word
}

func (w *words) ended() bool { return strings.TrimLeft(w.rest, blanks) == "" }

func (w *words) operator() (negated, found bool) {
	negated = w.take("!=")
	return negated, negated || w.take("==")
}

func (s *Syntax) parseQuery(text string) (*Query, error) {
	query, w := &Query{}, &words{text}
	for hasOption := true; hasOption; {
		switch {
		case w.take("+AllEnvs"):
			query.AllEnvs = true
		case w.take("+IgnoreErrors"):
			query.IgnoreErrors = true
		default:
			hasOption = false
		}
	}
	if w.ended() {
		return nil, errors.New("it is empty")
	}
	if !w.take("if") {
		word := w.next()
		if query.Select = s.SplitPath(word)[1:]; len(query.Select) == 0 {
			return nil, fmt.Errorf("expected exports%sPATH or if, found %q", s.Delimiter, diag.Clip(word))
		}
		if w.ended() {
			return query, nil
		}
		if !w.take("if") {
			return nil, fmt.Errorf("expected if, found %q", diag.Clip(w.next()))
		}
	}
	for or := false; ; {
		test, err := s.parseTest(w)
		if err != nil {
			return nil, err
		}
		test.Or = or
		query.Tests = append(query.Tests, test)
		if w.ended() {
			return query, nil
		}
		if or = w.take("or"); !or && !w.take("and") {
			return nil, fmt.Errorf(`expected "and" or "or", found %q`, diag.Clip(w.next()))
		}
	}
}

func (s *Syntax) parseTest(w *words) (Test, error) {
	w.rest = strings.TrimLeft(w.rest, blanks)
	start := w.rest
	left := w.next()
	negated, found := w.operator()
	for at := 1; !found && at < len(left); at++ {
		w.rest = start[at:]
		if negated, found = w.operator(); found {
			left = left[:at]
		}
	}
	right := w.next()
	if !found || right == "" {
		return Test{}, errors.New("a test must read A == B or A != B")
	}
	if s.pathBelow("exports", left) == nil {
		left, right = right, left
	}
	test := Test{Negated: negated, Export: s.pathBelow("exports", left), Self: s.pathBelow("self", right)}
	if test.Export == nil || s.pathBelow("exports", right) != nil {
		return Test{}, fmt.Errorf("exactly one side of a test must be exports%sPATH", s.Delimiter)
	}
	if test.Self == nil {
		test.Literal = literal(right)
	}
	return test, nil
}

// pathBelow returns the PATH of a word that reads ROOT:PATH, or nil.
func (s *Syntax) pathBelow(root, word string) Path {
	if path := s.SplitPath(word); len(path) > 1 && strings.EqualFold(path[0].Text(), root) {
		return path[1:]
	}
	return nil
}

func literal(word string) *value.Value {
	unsigned, negative := strings.CutPrefix(word, "-")
	whole, fraction, hasPoint := strings.Cut(unsigned, ".")
	isNumber := whole+fraction != "" && strings.Trim(whole+fraction, "0123456789") == ""
	switch {
	case isNumber && hasPoint:
		number, _ := strconv.ParseFloat(word, 64) // too large gives an infinity, as in Python
		return value.NewScalar(value.Float, value.FloatText(number), word, diag.Pos{})
	case isNumber:
		return value.NewScalar(value.Int, value.IntText(negative, whole), word, diag.Pos{})
	case strings.EqualFold(word, "true"), strings.EqualFold(word, "false"):
		return value.NewScalar(value.Bool, value.BoolText(strings.EqualFold(word, "true")), word, diag.Pos{})
	}
	return value.Of(word)
}
