package engine

import (
	"maps"
	"slices"

	"github.com/iancoleman/orderedmap"

	"ferroclass/engine/internal/diag"
)

// URIMap is nodes_uri or classes_uri in the form that the storage types yaml_git
// and mixed take. [Settings.Set] makes one from a map, and it never changes.
type URIMap struct {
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

// setURI takes either form of nodes_uri or classes_uri. Whether it suits the
// storage type shows only when all settings are known.
func (s *Settings) setURI(name string, given any) *diag.Fault {
	folder, asMap := &s.NodesURI, &s.NodesMap
	if name == "classes_uri" {
		folder, asMap = &s.ClassesURI, &s.ClassesMap
	}
	if text, isText := given.(string); isText {
		*folder, *asMap = text, nil
		return nil
	}
	members, isMap := membersOf(given)
	if !isMap {
		return demand(false, name, "text, or a map for yaml_git and mixed")
	}
	parsed := &URIMap{}
	var fault *diag.Fault
	if parsed.keys, fault = readURIKeys(name, members); fault != nil {
		return fault
	}
	if list := members["env_overrides"]; list != nil && name == "classes_uri" {
		if parsed.overrides, fault = readURIOverrides(list); fault != nil {
			return fault
		}
	}
	*asMap = parsed
	return nil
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
				return nil, demand(false, name+" in "+setting, "text; put a number in quotes")
			}
			keys[name] = text
		}
	}
	return keys, nil
}

func readURIOverrides(given any) (overrides []uriOverride, fault *diag.Fault) {
	malformed := demand(false, "env_overrides in classes_uri", "a list of maps from an environment to its keys")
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
