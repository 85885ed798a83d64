package location

import (
	"maps"
	"slices"

	"github.com/iancoleman/orderedmap"

	"ferroclass/engine/internal/diag"
)

// Map is nodes_uri or classes_uri in the form that the storage types yaml_git
// and mixed take. It never changes.
type Map struct {
	keys      uriKeys
	overrides []uriOverride
}

// uriKeys holds the keys that are given. One that is null reads as empty.
type uriKeys map[string]string

type uriOverride struct {
	environment string
	keys        uriKeys
}

var uriKeyNames = []string{"storage_type", "uri", "repo", "branch", "root", "cache_dir", "lock_dir", "privkey", "pubkey", "password"}

// ReadMap reads the value of nodes_uri or classes_uri, as a JSON or YAML reader gives it.
func ReadMap(setting string, given any) (*Map, *diag.Fault) {
	members, isMap := membersOf(given)
	if !isMap {
		return nil, diag.SettingMustBe(setting, "text, or a map for yaml_git and mixed")
	}
	m := &Map{}
	var fault *diag.Fault
	if m.keys, fault = readURIKeys(setting, members); fault != nil {
		return nil, fault
	}
	if list := members["env_overrides"]; list != nil && setting == "classes_uri" {
		if m.overrides, fault = readURIOverrides(list); fault != nil {
			return nil, fault
		}
	}
	return m, nil
}

func membersOf(given any) (members map[string]any, isMap bool) {
	if ordered, isOrdered := given.(*orderedmap.OrderedMap); isOrdered {
		return ordered.Values(), true
	}
	members, isMap = given.(map[string]any)
	return members, isMap
}

func readURIKeys(setting string, members map[string]any) (uriKeys, *diag.Fault) {
	keys := uriKeys{}
	for _, name := range uriKeyNames {
		if given, isGiven := members[name]; isGiven {
			text, isText := given.(string)
			if !isText && given != nil {
				return nil, diag.SettingMustBe(name+" in "+setting, "text; put a number in quotes")
			}
			keys[name] = text
		}
	}
	return keys, nil
}

func readURIOverrides(given any) (overrides []uriOverride, fault *diag.Fault) {
	malformed := diag.SettingMustBe("env_overrides in classes_uri", "a list of maps from an environment to its keys")
	list, isList := given.([]any)
	if !isList {
		return nil, malformed
	}
	for _, item := range list {
		environments, isMap := membersOf(item)
		if !isMap {
			return nil, malformed
		}
		for _, environment := range slices.Sorted(maps.Keys(environments)) {
			members, isMap := membersOf(environments[environment])
			if !isMap && environments[environment] != nil {
				return nil, malformed
			}
			keys, fault := readURIKeys(overrideName(environment), members)
			if fault != nil {
				return nil, fault
			}
			overrides = append(overrides, uriOverride{environment, keys})
		}
	}
	return overrides, nil
}

func overrideName(environment string) string {
	return "the entry " + diag.Clip(environment) + " of env_overrides"
}

// with returns the keys, replaced by those of each later set.
func (k uriKeys) with(later ...uriKeys) uriKeys {
	all := maps.Clone(k)
	for _, keys := range later {
		maps.Copy(all, keys)
	}
	return all
}

// WithFolders returns the map with each uri passed through move.
func (m *Map) WithFolders(move func(string) string) *Map {
	if m == nil {
		return nil
	}
	moved := func(keys uriKeys) uriKeys {
		if keys["uri"] == "" {
			return keys
		}
		return keys.with(uriKeys{"uri": move(keys["uri"])})
	}
	twin := &Map{keys: moved(m.keys)}
	for _, override := range m.overrides {
		twin.overrides = append(twin.overrides, uriOverride{override.environment, moved(override.keys)})
	}
	return twin
}
