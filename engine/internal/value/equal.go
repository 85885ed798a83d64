package value

import (
	"crypto/sha256"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Identities remembers the Identity of each large value, so that a shared part is read once.
type Identities map[*Value]string

// Identity returns a short text that two finished values share exactly when Python
// holds them equal: 1, 1.0 and true are one, and the order of keys does not
// count. The exception is NaN, which equals nothing; ok is false if v holds one.
func (v *Value) Identity() (identity string, ok bool) { return Identities{}.Of(v) }

// Of returns the Identity of v.
func (known Identities) Of(v *Value) (identity string, ok bool) {
	const longest = 256
	if identity, isKnown := known[v]; isKnown {
		return identity, identity != ""
	}
	if identity, ok = known.spell(v); len(identity) > longest {
		sum := sha256.Sum256([]byte(identity))
		identity = "#" + string(sum[:])
	}
	if v.Count()+v.Size() > longest {
		known[v] = identity
	}
	return identity, ok
}

func (known Identities) spell(v *Value) (identity string, ok bool) {
	if !v.kind.IsContainer() {
		return scalarIdentity(v.kind, v.text)
	}
	members := make([]string, len(v.body.items))
	for i, item := range v.body.items {
		if members[i], ok = known.Of(item); !ok {
			return "", false
		}
		if v.kind == Map {
			key, _ := scalarIdentity(v.body.keys.list[i].kind, v.body.keys.list[i].text)
			members[i] = key + members[i]
		}
	}
	if v.kind == Map {
		slices.Sort(members)
		return "{" + strings.Join(members, "") + "}", true
	}
	return "[" + strings.Join(members, "") + "]", true
}

func scalarIdentity(kind Kind, text string) (string, bool) {
	switch kind {
	case Bool:
		if text == "True" {
			kind, text = Int, "1"
		} else {
			kind, text = Int, "0"
		}
	case Float:
		number, _ := strconv.ParseFloat(text, 64)
		if math.IsNaN(number) {
			return "", false
		}
		if number == 0 {
			kind, text = Int, "0"
		} else if number == math.Trunc(number) && !math.IsInf(number, 0) {
			kind, text = Int, strconv.FormatFloat(number, 'f', 0, 64)
		}
	case Date:
		if moment, err := time.Parse("2006-01-02 15:04:05.999999-07:00", text); err == nil {
			text = moment.UTC().Format(time.RFC3339Nano)
		}
	default:
	}
	return string('a'+rune(kind)) + strconv.Itoa(len(text)) + ":" + text, true
}

// Same reports whether two finished values have the same type and content, so 1,
// 1.0 and true all differ. The order of keys does not count. Either may be nil.
func Same(a, b *Value) bool {
	switch {
	case a == b:
		return true
	case a == nil || b == nil || a.kind != b.kind || a.text != b.text || len(a.Items()) != len(b.Items()):
		return false
	case a.kind != Map:
		return slices.EqualFunc(a.Items(), b.Items(), Same)
	}
	for i, key := range a.Keys().List() {
		if !Same(a.Items()[i], b.Member(key, i)) {
			return false
		}
	}
	return true
}

// Member returns a map's member for the key of another map, or nil. It looks at the index likely first.
func (v *Value) Member(key *Key, likely int) *Value {
	if keys := v.Keys().List(); likely >= len(keys) || keys[likely] != key {
		if likely = v.Keys().FindKey(key); likely < 0 {
			return nil
		}
	}
	return v.Items()[likely]
}
