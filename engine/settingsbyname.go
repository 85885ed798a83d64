package engine

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"ferroclass/engine/internal/diag"
)

var settingFields = sync.OnceValue(func() map[string]int {
	fields := map[string]int{}
	for field := range reflect.TypeFor[Settings]().Fields() {
		if name, isSetting := field.Tag.Lookup("setting"); isSetting {
			fields[name] = field.Index[0]
		}
	}
	return fields
})

// Set changes a setting by its name in reclass-config.yml. The value is what a
// JSON or YAML reader gives: a bool, string, int, int64, float64, []string,
// []any, map[string]any or *orderedmap.OrderedMap. As in that file, a nil value
// and an unknown name change nothing.
func (s *Settings) Set(name string, given any) error { return asError(s.set(name, given)) }

// SetAll is Set for several settings. It goes by their names, so the same mistakes always give the same error.
func (s *Settings) SetAll(given map[string]any) error { return asError(s.setAll(given)) }

func (s *Settings) setAll(given map[string]any) *diag.Fault {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if fault := s.set(name, given[name]); fault != nil {
			return fault
		}
	}
	return nil
}

func (s *Settings) set(name string, given any) *diag.Fault {
	if name == "scalar_parameters" && given != nil {
		if isOn, isBoolean := asBoolean(given); isOn || !isBoolean {
			return diag.New(diag.BadSettings, diag.Pos{}, "scalar_parameters is not supported; remove it or set it to false")
		}
	}
	index, known := settingFields()[name]
	if !known || given == nil {
		return nil
	}
	if name == "nodes_uri" || name == "classes_uri" {
		return s.setURI(name, given)
	}
	if number, isNumber := given.(float64); isNumber && name == "yaml_version" {
		given = strconv.FormatFloat(number, 'f', -1, 64)
	}
	if _, isText := given.(string); isText && name == "class_mappings" { // several lines would read as one rule
		return demand(false, name, "a list of texts")
	}
	changed := *s
	wanted, fits := assign(reflect.ValueOf(&changed).Elem().Field(index).Addr().Interface(), given)
	if !fits {
		return diag.SettingMustBe(name, wanted)
	}
	if fault := changed.check(); fault != nil {
		return fault
	}
	*s = changed
	return nil
}

// assign stores a value in a field, if it fits, and says what would.
func assign(field, given any) (wanted string, fits bool) {
	switch field := field.(type) {
	case *string:
		*field, fits = given.(string)
		return "text", fits
	case *bool:
		*field, fits = asBoolean(given)
		return "true or false", fits
	case *Permission:
		isAllowed, fits := asBoolean(given)
		*field = Refused
		if isAllowed {
			*field = Allowed
		}
		return "true or false", fits
	case *int64:
		*field, fits = asInteger(given)
		return "a whole number", fits
	case *[]string:
		*field, fits = asTexts(given)
		return "text or a list of texts", fits
	case *[2]string:
		texts, fits := asTexts(given)
		return "a list of two texts", fits && len(texts) == 2 && copy(field[:], texts) == 2
	}
	panic("a setting has a type that assign does not know")
}

func asBoolean(given any) (truth, fits bool) {
	if number, isNumber := asInteger(given); isNumber {
		return number == 1, number == 0 || number == 1
	}
	if word, isText := given.(string); isText {
		switch strings.ToLower(word) {
		case "true", "yes", "on":
			return true, true
		case "false", "no", "off":
			return false, true
		}
	}
	truth, fits = given.(bool)
	return truth, fits
}

func asInteger(given any) (number int64, fits bool) {
	switch given := given.(type) {
	case int:
		return int64(given), true
	case int64:
		return given, true
	case float64: // the only number that encoding/json gives
		return int64(given), given == math.Trunc(given) && math.Abs(given) < 1<<53
	}
	return 0, false
}

func asTexts(given any) (texts []string, fits bool) {
	switch given := given.(type) {
	case string:
		return []string{given}, true
	case []string:
		return append(texts, given...), true
	case []any:
		for _, item := range given {
			text, isText := item.(string)
			if !isText {
				return nil, false
			}
			texts = append(texts, text)
		}
		return texts, true
	}
	return nil, false
}
