package jsontree

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Order says whether the order of keys counts in the map at a path.
type Order func(path []string) bool

// Everywhere is the Order that compares the order of every map.
func Everywhere([]string) bool { return true }

// Nowhere is the Order that compares the order of no map.
func Nowhere([]string) bool { return false }

// Compare names the first place where got differs from want in type, value or key order.
func Compare(want, got any, ordered Order) error {
	return compare(want, got, ordered, nil)
}

func compare(want, got any, ordered Order, path []string) error {
	switch want := want.(type) {
	case *Map:
		if got, isMap := got.(*Map); isMap {
			return compareMaps(want, got, ordered, path)
		}
	case []any:
		if got, isList := got.([]any); isList && len(got) == len(want) {
			for i := range want {
				if err := compare(want[i], got[i], ordered, append(path, strconv.Itoa(i))); err != nil {
					return err
				}
			}
			return nil
		}
	case float64:
		if got, isFloat := got.(float64); isFloat && (want == got || math.IsNaN(want) && math.IsNaN(got)) {
			return nil
		}
	default:
		if want == got {
			return nil
		}
	}
	return fmt.Errorf("%s: want %.200s, got %.200s", place(path), describe(want), describe(got))
}

func compareMaps(want, got *Map, ordered Order, path []string) error {
	if missing, extra := keysOnlyIn(want, got), keysOnlyIn(got, want); len(missing)+len(extra) > 0 {
		return fmt.Errorf("%s: missing %q, extra %q", place(path), missing, extra)
	}
	if ordered(path) && !slices.Equal(want.Keys(), got.Keys()) {
		return fmt.Errorf("%s: want the key order %q, got %q", place(path), want.Keys(), got.Keys())
	}
	for _, key := range want.Keys() {
		if err := compare(want.Values()[key], got.Values()[key], ordered, append(path, key)); err != nil {
			return err
		}
	}
	return nil
}

func keysOnlyIn(one, other *Map) []string {
	return slices.DeleteFunc(slices.Clone(one.Keys()), func(key string) bool {
		_, shared := other.Get(key)
		return shared
	})
}

func place(path []string) string {
	if len(path) == 0 {
		return "the top level"
	}
	return strings.Join(path, ":")
}

func describe(value any) string {
	switch value := value.(type) {
	case *Map:
		return fmt.Sprintf("a map of %q", value.Keys())
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = describe(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case string:
		return strconv.Quote(value)
	case float64:
		return fmt.Sprint("the float ", value)
	case nil:
		return "null"
	}
	return fmt.Sprint(value)
}
