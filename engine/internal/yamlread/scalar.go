package yamlread

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/value"
)

// Version chooses how plain scalars are typed.
type Version uint8

// The versions.
const (
	PyYAML Version = iota // YAML 1.1 as PyYAML reads it
	Core                  // the core schema of YAML 1.2
)

const (
	digits    = "0123456789"
	hexDigits = digits + "abcdefABCDEF"
)

// typePlain returns the kind and canonical text of a plain scalar. An integer
// with too many digits has no text.
func (v Version) typePlain(text string) (value.Kind, string) {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return value.Null, "None"
	case "true", "True", "TRUE":
		return value.Bool, "True"
	case "false", "False", "FALSE":
		return value.Bool, "False"
	case "yes", "Yes", "YES", "on", "On", "ON":
		if v == PyYAML {
			return value.Bool, "True"
		}
	case "no", "No", "NO", "off", "Off", "OFF":
		if v == PyYAML {
			return value.Bool, "False"
		}
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF":
		return value.Float, "inf"
	case "-.inf", "-.Inf", "-.INF":
		return value.Float, "-inf"
	case ".nan", ".NaN", ".NAN":
		return value.Float, "nan"
	}
	if first := text[0]; first > '9' || first < '+' {
		return value.String, text
	}
	if v == Core {
		return typeCoreNumber(text)
	}
	if date, ok := dateText(text, false); ok {
		return value.Date, date
	}
	return typePyYAMLNumber(text)
}

// cursor is the unread end of a scalar.
type cursor struct{ rest string }

// one consumes a byte if it is in the set.
func (c *cursor) one(set string) bool {
	if c.rest == "" || strings.IndexByte(set, c.rest[0]) < 0 {
		return false
	}
	c.rest = c.rest[1:]
	return true
}

// run consumes all leading bytes that are in the set.
func (c *cursor) run(set string) string {
	start := c.rest
	c.rest = strings.TrimLeft(start, set)
	return start[:len(start)-len(c.rest)]
}

// radix returns the digits of a text that is prefix and then only bytes of the set.
func radix(text, prefix, set string) (string, bool) {
	rest, ok := strings.CutPrefix(text, prefix)
	if !ok || strings.TrimLeft(rest, set) != "" {
		return "", false
	}
	rest = strings.ReplaceAll(rest, "_", "")
	return rest, rest != ""
}

func typeCoreNumber(text string) (value.Kind, string) {
	if number, ok := radix(text, "0x", hexDigits); ok {
		return value.Int, integerText(false, number, 16)
	}
	if number, ok := radix(text, "0o", digits[:8]); ok {
		return value.Int, integerText(false, number, 8)
	}
	c := cursor{text}
	c.one("+-")
	whole, fraction := c.run(digits), ""
	if whole != "" && c.rest == "" {
		return value.Int, integerText(text[0] == '-', whole, 10)
	}
	if c.one(".") {
		fraction = c.run(digits)
	}
	if c.one("eE") {
		c.one("+-")
		if c.run(digits) == "" {
			return value.String, text
		}
	}
	if c.rest != "" || whole == "" && fraction == "" {
		return value.String, text
	}
	return value.Float, value.FloatText(parseFloat(text))
}

func typePyYAMLNumber(text string) (value.Kind, string) {
	c := cursor{text}
	signed, negative := c.one("+-"), text[0] == '-'
	unsigned := c.rest
	if number, ok := radix(unsigned, "0x", hexDigits+"_"); ok {
		return value.Int, integerText(negative, number, 16)
	}
	if number, ok := radix(unsigned, "0b", "01_"); ok {
		return value.Int, integerText(negative, number, 2)
	}
	if !c.one(digits) && (signed || !c.one(".") || !c.one(digits)) {
		return value.String, text
	}
	c.run(digits + "_")
	if c.rest == "" && unsigned[0] != '.' {
		if unsigned[0] != '0' {
			return value.Int, integerText(negative, strings.ReplaceAll(unsigned, "_", ""), 10)
		}
		if number, ok := radix(unsigned, "", digits[:8]+"_"); ok {
			return value.Int, integerText(negative, number, 8)
		}
		return value.String, text
	}
	if unsigned[0] != '.' {
		if c.rest[0] == ':' {
			return typeBase60(text, c)
		}
		if !c.one(".") {
			return value.String, text
		}
		c.run(digits + "_")
	}
	if c.one("eE") && (!c.one("+-") || c.run(digits) == "") || c.rest != "" {
		return value.String, text
	}
	return value.Float, value.FloatText(parseFloat(text))
}

// typeBase60 types a text such as 22:22, given a cursor at its first colon.
func typeBase60(text string, c cursor) (value.Kind, string) {
	for c.one(":") {
		if group := c.run(digits); group == "" || len(group) > 2 || len(group) == 2 && group[0] > '5' {
			return value.String, text
		}
	}
	isFloat := c.one(".")
	if isFloat {
		c.run(digits + "_")
	}
	unsigned := strings.ReplaceAll(strings.TrimLeft(text, "+-"), "_", "")
	if c.rest != "" || !isFloat && unsigned[0] == '0' {
		return value.String, text
	}
	groups := strings.Split(unsigned, ":")
	if isFloat {
		sum, weight := 0.0, 1.0
		for i := len(groups) - 1; i >= 0; i-- { // PyYAML's order, which decides the rounding
			sum += float64(parseFloat(groups[i]) * weight)
			weight *= 60
		}
		if text[0] == '-' {
			sum = math.Copysign(sum, -1)
		}
		return value.Float, value.FloatText(sum)
	}
	if len(unsigned) > longestNumeral {
		return value.Int, ""
	}
	sum := new(big.Int)
	for _, group := range groups {
		number, _ := new(big.Int).SetString(group, 10)
		sum.Add(sum.Mul(sum, big.NewInt(60)), number)
	}
	return value.Int, integerText(text[0] == '-', sum.String(), 10)
}

// longestNumeral is more digits than the largest integer has in any base.
const longestNumeral = 4 * limit.IntegerDigits

func integerText(negative bool, numeral string, base int) string {
	if base != 10 && len(numeral) <= longestNumeral {
		number, _ := new(big.Int).SetString(numeral, base)
		numeral = number.String()
	}
	if len(numeral) > limit.IntegerDigits {
		return ""
	}
	return value.IntText(negative, numeral)
}

func parseFloat(text string) float64 {
	number, _ := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64) // too large gives an infinity, as in Python
	return number
}
