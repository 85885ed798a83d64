// Package jsontree reads and compares JSON without losing what encoding/json drops: the order of
// keys, the difference between 1 and 1.0, large integers, and Python's NaN and Infinity.
package jsontree

import (
	"encoding/json"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/iancoleman/orderedmap"
)

// Map is a JSON object with its keys in the order written.
type Map = orderedmap.OrderedMap

// Integer is a number without fraction or exponent, in decimal.
type Integer string

// encoding/json refuses Python's three words, so they pass through it as numbers that no writer produces.
var (
	standIns     = map[string]string{"Infinity": "1e999", "-Infinity": "-1e999", "NaN": notANumber}
	stringOrWord = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?Infinity|NaN`)
)

const notANumber = "0e999"

// Parse gives nil, bool, Integer, float64, string, []any or *Map.
func Parse(text string) (any, error) {
	if !json.Valid([]byte(text)) {
		text = stringOrWord.ReplaceAllStringFunc(text, func(match string) string {
			if number, isWord := standIns[match]; isWord {
				return number
			}
			return match
		})
		if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
			return nil, err
		}
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return parseValue(decoder)
}

func parseValue(decoder *json.Decoder) (any, error) {
	token, err := decoder.Token()
	if err != nil {
		return nil, err
	}
	switch token {
	case json.Delim('['):
		return parseItems(decoder)
	case json.Delim('{'):
		items, err := parseItems(decoder)
		object := orderedmap.New()
		for i := 0; i+1 < len(items); i += 2 {
			object.Set(items[i].(string), items[i+1])
		}
		return object, err
	}
	if number, isNumber := token.(json.Number); isNumber {
		return parseNumber(number.String())
	}
	return token, nil
}

// parseItems reads up to the closing bracket. An object comes as key, value, key, value.
func parseItems(decoder *json.Decoder) ([]any, error) {
	items := []any{}
	for decoder.More() {
		item, err := parseValue(decoder)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	_, err := decoder.Token()
	return items, err
}

func parseNumber(text string) (any, error) {
	if text == notANumber {
		return math.NaN(), nil
	}
	if !strings.ContainsAny(text, ".eE") {
		return Integer(text), nil
	}
	number, err := strconv.ParseFloat(text, 64)
	if errors.Is(err, strconv.ErrRange) {
		return number, nil
	}
	return number, err
}
