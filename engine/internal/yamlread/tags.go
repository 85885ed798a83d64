package yamlread

import (
	"encoding/base64"
	"errors"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// explicitTag returns the tag that the file gives a node. yaml.v3 also fills in its own guesses.
func explicitTag(node *yaml.Node) string {
	if node.Style&yaml.TaggedStyle == 0 {
		return ""
	}
	return node.Tag
}

// typeTagged returns the kind and canonical text of a scalar with a tag, if it fits the tag.
func (v Version) typeTagged(tag, text string) (kind value.Kind, canonical string, fits bool) {
	switch tag {
	case "!": // PyYAML types the scalar as if it had no quotes
		if v == Core {
			return value.String, text, true
		}
		kind, canonical = v.typePlain(text)
		return kind, canonical, true
	case "!!str":
		return value.String, text, true
	case "!!null":
		kind, canonical = v.typePlain(text)
		return kind, canonical, kind == value.Null
	case "!!bool":
		kind, canonical = PyYAML.typePlain(strings.ToLower(text))
		return kind, canonical, kind == value.Bool
	case "!!int":
		kind, canonical = v.typePlain(text)
		return kind, canonical, kind == value.Int
	case "!!float":
		if kind, canonical = v.typePlain(strings.ToLower(text)); kind == value.Float {
			return kind, canonical, true
		}
		number, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
		fits = (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.ContainsAny(text, "xX")
		return value.Float, value.FloatText(number), fits
	case "!!timestamp":
		canonical, fits = dateText(text, true)
		return value.Date, canonical, fits
	case "!!binary":
		canonical = strings.Join(strings.Fields(text), "")
		_, err := base64.StdEncoding.DecodeString(canonical)
		return value.Binary, canonical, err == nil
	}
	return value.String, text, false
}

func (r *reading) badTag(node *yaml.Node) *diag.Fault {
	switch node.Tag {
	case "!!str", "!!null", "!!bool", "!!int", "!!float", "!!timestamp", "!!binary",
		"!!seq", "!!map", "!!omap", "!!pairs", "!!set":
		return r.fault(node, "the value does not fit its tag %s", node.Tag)
	}
	return r.fault(node, "unknown tag %s", r.file.Quote(node.Tag)).
		Note(diag.Pos{}, "if this is text that starts with !, put it in quotes")
}

// pairList reads an !!omap or !!pairs as [[key, value], ...].
func (r *reading) pairList(node *yaml.Node, depth int) (*value.Value, *diag.Fault) {
	pairs := make([]*value.Value, len(node.Content))
	for i, entry := range node.Content {
		if entry.Kind == yaml.AliasNode {
			entry = entry.Alias
		}
		if entry.Kind != yaml.MappingNode || len(entry.Content) != 2 {
			return nil, r.badTag(node)
		}
		var fault *diag.Fault
		if pairs[i], fault = r.list(entry, depth+1); fault != nil {
			return nil, fault
		}
	}
	return value.NewList(pairs, r.pos(node)), nil
}

// set reads a !!set as a map of nulls.
func (r *reading) set(node *yaml.Node, depth int) (*value.Value, *diag.Fault) {
	members, fault := r.mapping(node, depth)
	if fault != nil {
		return nil, fault
	}
	nulls := make([]*value.Value, len(members.Items()))
	for i, key := range members.Keys().List() {
		nulls[i] = value.NewScalar(value.Null, "None", "None", key.Pos())
	}
	return members.WithItems(nulls), nil
}
