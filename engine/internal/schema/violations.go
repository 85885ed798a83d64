package schema

import (
	"slices"
	"strconv"

	"ferroclass/engine/internal/value"
)

// Violation is a value that breaks one keyword.
type Violation struct {
	Path    []string
	Value   *value.Value
	Keyword string       // or Forbidden, or empty if the fault cannot be pinned on one
	Operand *value.Value // of the keyword; for Required, the one key that is missing
	Address string       // of the part of the schema
}

// Keywords that a caller words in their own way.
const (
	Forbidden = "false" // the schema allows no value here
	Required  = "required"
)

// assertions are the keywords that need no other part of the schema.
var assertions = []string{
	"type", "enum", "const", "multipleOf", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum",
	"minLength", "maxLength", "pattern", "minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties", "dependentRequired",
}

type search struct {
	*Schema
	instances map[*value.Value]any
	entered   map[entry]bool
	found     []Violation
}

// entry is a part of the schema, at work on the value at a depth. To meet one again is a loop of $ref.
type entry struct {
	part  *value.Value
	depth int
}

// Violations returns all that breaks the schema. A deferred value stands for one that is unknown, and breaks nothing.
func (s *Schema) Violations(v *value.Value) []Violation {
	h := &search{Schema: s, instances: map[*value.Value]any{}, entered: map[entry]bool{}}
	h.apply(s.root, v, nil)
	return h.found
}

// instance returns a value as the library takes it.
func (h *search) instance(v *value.Value) any {
	switch v.Kind() {
	case value.Null:
		return nil
	case value.Bool:
		return v.IsTrue()
	case value.Int, value.Float:
		if number, err := strconv.ParseInt(v.Text(), 10, 64); err == nil {
			return number
		}
		return v.Float()
	case value.List, value.Map:
		if h.instances[v] == nil {
			h.instances[v] = h.container(v)
		}
		return h.instances[v]
	default:
		return v.Text()
	}
}

func (h *search) container(v *value.Value) any {
	if v.Kind() == value.List {
		items := make([]any, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = h.instance(item)
		}
		return items
	}
	members := make(map[string]any, len(v.Items()))
	for i, item := range v.Items() {
		members[v.Segment(i)] = h.instance(item)
	}
	return members
}

func (h *search) holds(keyword string, operand, v *value.Value) bool {
	resolved, err := h.compile(keyword, operand)
	return err == nil && resolved.Validate(h.instance(v)) == nil
}

func (h *search) fits(p part, v *value.Value) bool {
	return h.holds("$ref", value.Of(p.address.String()), v)
}

func (h *search) report(p part, v *value.Value, path []string, keyword string, operand *value.Value) {
	h.found = append(h.found, Violation{slices.Clone(path), v, keyword, operand, p.address.String()})
}

func (h *search) apply(p part, v *value.Value, path []string) {
	if p.Value == nil || v.Kind() == value.Deferred || h.fits(p, v) {
		return
	}
	before, at := len(h.found), entry{p.Value, len(path)}
	switch hasOwnBase := p.Get("$id") != nil && p.address.Fragment != ""; {
	case p.Kind() == value.Bool:
		h.report(p, v, path, Forbidden, nil)
	case !hasOwnBase && !h.entered[at]:
		h.entered[at] = true
		h.applyKeywords(p, v, path)
		delete(h.entered, at)
	}
	if len(h.found) == before && !v.Is(value.Unfinished) {
		h.report(p, v, path, "", nil)
	}
}

func (h *search) applyKeywords(p part, v *value.Value, path []string) {
	if p.Get("$ref") != nil {
		h.apply(h.target(p), v, path)
		if h.draft == draft7 { // which ignores all beside $ref
			return
		}
	}
	for _, each := range p.at("allOf").members {
		h.apply(each, v, path)
	}
	if !v.Is(value.Unfinished) {
		h.applyToWhole(p, v, path)
	}
	if v.Kind() == value.Map {
		h.applyToMap(p, v, path)
	} else {
		h.applyToItems(p, v, path)
	}
}
