package schema

import (
	"strconv"

	"ferroclass/engine/internal/value"
)

// applyToWhole applies the keywords that need all of a value.
func (h *search) applyToWhole(p part, v *value.Value, path []string) {
	for _, keyword := range assertions {
		if operand := p.Get(keyword); operand != nil && !h.holds(keyword, operand, v) {
			h.report(p, v, path, keyword, operand)
		}
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		count := 0
		for _, choice := range p.at(keyword).members {
			if h.fits(choice, v) {
				count++
			}
		}
		if p.Get(keyword) != nil && (count == 0 || count > 1 && keyword == "oneOf") {
			h.report(p, v, path, keyword, p.Get(keyword))
		}
	}
	if not := p.at("not"); not.Value != nil && h.fits(not, v) {
		h.report(p, v, path, "not", not.Value)
	}
	if condition := p.at("if"); condition.Value != nil && h.fits(condition, v) {
		h.apply(p.at("then"), v, path)
	} else if condition.Value != nil {
		h.apply(p.at("else"), v, path)
	}
}

func (h *search) applyToMap(p part, m *value.Value, path []string) {
	for _, key := range p.at(Required).members {
		if m.Get(key.Text()) == nil {
			h.report(key, m, path, Required, key.Value)
		}
	}
	for key, dependent := range p.at("dependentSchemas").members {
		if m.Get(key) != nil && h.draft != draft7 {
			h.apply(dependent, m, path)
		}
	}
	for i, member := range m.Items() {
		key := m.Segment(i)
		named := p.at("properties").at(key)
		isAdditional := named.Value == nil
		h.apply(named, member, append(path, key))
		for pattern, matched := range p.at("patternProperties").members {
			if h.holds("pattern", value.Of(pattern), value.Of(key)) {
				isAdditional = false
				h.apply(matched, member, append(path, key))
			}
		}
		if isAdditional {
			h.apply(p.at("additionalProperties"), member, append(path, key))
		}
	}
}

func (h *search) applyToItems(p part, list *value.Value, path []string) {
	first, rest := p.at("prefixItems"), p.at("items")
	if h.draft == draft7 {
		first = part{}
		if rest.Value != nil && rest.Kind() == value.List {
			first, rest = rest, p.at("additionalItems")
		}
	}
	for i, item := range list.Items() {
		index := strconv.Itoa(i)
		if own := first.at(index); own.Value != nil {
			h.apply(own, item, append(path, index))
		} else {
			h.apply(rest, item, append(path, index))
		}
	}
}
