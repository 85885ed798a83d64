package encode

import "ferroclass/engine/internal/value"

// AsJSON returns v as it would read back from JSON, which has text for dates, binary data and every key.
func AsJSON(v *value.Value) *value.Value {
	key := func(key *value.Key) *value.Key { return value.TextKey(keyText(key), key.Pos()) }
	return v.Rewritten(value.BeyondJSON, key, func(scalar *value.Value) *value.Value {
		if scalar.Kind() == value.Float {
			return scalar
		}
		text := value.Of(scalar.Text())
		if scalar.Kind() == value.Date {
			text = value.Of(scalar.Written())
		}
		if scalar.Is(value.Secret) {
			return text.AsSecret()
		}
		return text
	})
}
