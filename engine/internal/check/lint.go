package check

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/display"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/spell"
	"ferroclass/engine/internal/value"
)

// lint returns what is wrong with one file, whichever node has it.
func (c *checker) lint(e *entity.Entity) (found []Finding) {
	for _, fault := range e.Faults {
		found = append(found, renderFinding(fault))
	}
	for _, repeat := range e.Repeats {
		fault := diag.New(diag.Doubtful, repeat.Later.Pos(), "the key %q is written twice, and its value on line %d is lost",
			diag.Clip(repeat.Later.Text()), repeat.Earlier.Pos().Line)
		found = append(found, Finding{Rule: DuplicateKey, Fault: fault})
	}
	for _, key := range e.Ignored {
		if !slices.Contains(c.Sections, key.Text()) {
			found = append(found, Finding{Rule: UnknownSection, Fault: unknownSection(key)})
		}
	}
	return slices.Concat(found, c.ambiguities(e.Parameters), c.ambiguities(e.Exports, "exports"))
}

func (c *checker) ambiguities(section *value.Value, above ...string) (found []Finding) {
	entity.EachLeaf(section, func(path []string, leaf *value.Value) {
		if isAmbiguous(leaf, path) {
			found = append(found, Finding{Rule: AmbiguousScalar, Fault: c.ambiguity(leaf, slices.Concat(above, path))})
		}
	})
	return found
}

func unknownSection(key *value.Key) *diag.Fault {
	fault := diag.New(diag.Doubtful, key.Pos(), "the section %q is ignored", diag.Clip(key.Text()))
	if near, found := spell.Nearest(key.Text(), slices.Values(entity.Sections)); found {
		fault.Note(diag.Pos{}, "did you mean %s?", near)
	}
	return fault
}

// isAmbiguous reports whether a plain scalar has probably lost something by being read as a number or a boolean.
func isAmbiguous(leaf *value.Value, path []string) bool {
	written, isLossy := strings.TrimLeft(leaf.Written(), "+-"), false
	switch leaf.Kind() {
	case value.Bool:
		isLossy = written == "NO" || strings.EqualFold(written, "no") && hasAny(path, "countr", "lang", "locale", "layout", "keymap")
	case value.Int:
		isLossy = strings.Contains(written, ":") || hasLeadingZero(written) && !isFileMode(written, path)
	case value.Float:
		_, fraction, hasPoint := strings.Cut(written, ".")
		isLossy = strings.Contains(written, ":") ||
			hasPoint && strings.HasSuffix(fraction, "0") && strings.Trim(fraction, "0") != "" && !strings.ContainsAny(fraction, "eE")
	default:
	}
	return isLossy && !isTagged(leaf.Pos())
}

func hasLeadingZero(numeral string) bool {
	return len(numeral) > 1 && numeral[0] == '0' && '0' <= numeral[1] && numeral[1] <= '9'
}

// isFileMode knows the one octal number that people mean.
func isFileMode(numeral string, path []string) bool {
	return len(numeral) >= 3 && len(numeral) <= 5 && hasAny(path, "mode", "mask", "perm")
}

// hasAny looks for some words in the last key of a path that is no index.
func hasAny(path []string, words ...string) bool {
	for _, key := range slices.Backward(path) {
		if strings.Trim(key, "0123456789") != "" {
			return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(key), word) })
		}
	}
	return false
}

func isTagged(pos diag.Pos) bool {
	const farthest = 1000 // each value on a longer line would read all of it
	rest := pos.File.From(pos.Line)
	line := bytes.Runes(rest[:min(len(rest), utf8.UTFMax*min(int(pos.Column), farthest))])
	return int(pos.Column) <= len(line) && line[pos.Column-1] == '!'
}

func (c *checker) ambiguity(leaf *value.Value, path []string) *diag.Fault {
	const width = 40
	fault := diag.New(diag.Doubtful, leaf.Pos(), "%s is read as %s", diag.Clip(leaf.Written()), display.Brief(leaf, width))
	if c.Redacts && (redact.Scope{}).At(path...).IsSecret() {
		fault.Message = redact.Mask + " is read as " + leaf.Kind().String()
	}
	fault.Key = diag.Clip(c.run.Resolve.Syntax.JoinPath(path))
	return fault.Note(diag.Pos{}, "if it is text, put it in quotes")
}
