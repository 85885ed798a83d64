package encode

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/value"
)

// ReadTagged is the reverse of AppendTagged, for valid JSON. Every value gets the given place.
func ReadTagged(text []byte, pos diag.Pos) (*value.Value, error) {
	r := tagReader{json.NewDecoder(bytes.NewReader(text)), pos}
	r.UseNumber()
	return r.value(0)
}

type tagReader struct {
	*json.Decoder
	pos diag.Pos
}

func (r tagReader) value(depth int) (*value.Value, error) {
	const levelsOfTaggedMap = 3
	if depth > levelsOfTaggedMap*limit.Nesting {
		return nil, errors.New(value.TooDeep(r.pos).Message)
	}
	token, err := r.Token()
	switch token := token.(type) {
	case string:
		return value.NewString(token, r.pos), nil
	case bool:
		return r.scalar(value.Bool, value.BoolText(token)), nil
	case json.Number:
		if strings.ContainsAny(token.String(), ".eE") {
			return r.float(token.String())
		}
		return r.scalar(value.Int, token.String()), nil
	case json.Delim:
		items, err := r.items(depth)
		if err != nil || token == '[' {
			return value.NewList(items, r.pos), err
		}
		object := r.mapOf(items)
		if tag := object.Get(tagName); tag != nil {
			return r.untag(tag.Text(), object.Get("value"))
		}
		return object, nil
	}
	return r.scalar(value.Null, value.None.Text()), err
}

// items reads to the end of a list, or of an object, whose keys and values then alternate.
func (r tagReader) items(depth int) (items []*value.Value, err error) {
	for r.More() {
		item, err := r.value(depth + 1)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	_, err = r.Token()
	return items, err
}

func (r tagReader) mapOf(alternating []*value.Value) *value.Value {
	members := value.NewMapBuilder(len(alternating) / 2)
	for pair := range slices.Chunk(alternating, 2) {
		members.Put(pair[0].Key(), pair[1])
	}
	return members.Map(r.pos)
}

func (r tagReader) untag(tag string, content *value.Value) (*value.Value, error) {
	isNoPair := func(v *value.Value) bool { return v.Kind() != value.List || len(v.Items()) != 2 }
	switch {
	case content == nil:
	case tag == mapTag && content.Kind() == value.List && !slices.ContainsFunc(content.Items(), isNoPair):
		var alternating []*value.Value
		for _, pair := range content.Items() {
			alternating = append(alternating, pair.Items()...)
		}
		return r.mapOf(alternating), nil
	case content.Kind() != value.String:
	case tag == scalarTags[value.Float]:
		return r.float(content.Text())
	case tag == scalarTags[value.Date] && strings.Trim(content.Text(), "0123456789 +-:.") == "":
		return r.scalar(value.Date, content.Text()), nil
	case tag == scalarTags[value.Binary]:
		data, err := base64.StdEncoding.DecodeString(content.Text())
		return r.scalar(value.Binary, base64.StdEncoding.EncodeToString(data)), err
	}
	return nil, fmt.Errorf("invalid tag %q", diag.Clip(tag))
}

func (r tagReader) float(text string) (*value.Value, error) {
	number, err := strconv.ParseFloat(text, 64)
	return r.scalar(value.Float, value.FloatText(number)), err
}

func (r tagReader) scalar(kind value.Kind, text string) *value.Value {
	return value.NewScalar(kind, text, text, r.pos)
}
