package location

import (
	"cmp"
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/git"
	"ferroclass/engine/internal/store"
)

const usualBranch = "master"

// storeOfMaps returns the store of the types yaml_git and mixed.
func (l Location) storeOfMaps(options *store.Options) (store.Store, *diag.Fault) {
	wanted := "a map, since storage_type is " + string(l.Type)
	if l.NodesMap == nil {
		return nil, diag.SettingMustBe("nodes_uri", wanted)
	}
	if l.ClassesMap == nil {
		return nil, diag.SettingMustBe("classes_uri", wanted)
	}
	outer := uriKeys{"branch": store.ByEnvironment}.with(l.ClassesMap.keys)
	nodes, nodesFault := l.place("nodes_uri", l.NodesMap.keys)
	classes, classesFault := l.place("classes_uri", outer)
	overrides, overridesFault := l.overrides(outer)
	if fault := cmp.Or(nodesFault, classesFault, overridesFault); fault != nil {
		return nil, fault
	}
	return store.New(nodes, classes, overrides, options)
}

func (l Location) overrides(outer uriKeys) (overrides []store.Override, fault *diag.Fault) {
	for _, override := range l.ClassesMap.overrides {
		keys := outer.with(override.keys)
		if l.Type == Git {
			keys = outer.with(uriKeys{"branch": override.environment}, override.keys)
		}
		place, fault := l.place(overrideName(override.environment), keys)
		if fault != nil {
			return nil, fault
		}
		overrides = append(overrides, store.Override{Environment: override.environment, Place: place})
	}
	if l.Type == Git { // of two entries for one environment, reclass takes the first here and the last in mixed
		slices.Reverse(overrides)
	}
	return overrides, nil
}

func (l Location) place(setting string, keys uriKeys) (store.Place, *diag.Fault) {
	storage := l.Type
	if storage == Mixed {
		storage = TypeNamed(keys["storage_type"])
	}
	switch storage {
	case Folders:
		if keys["uri"] == "" {
			return nil, diag.SettingMustBe("uri in "+setting, "a folder")
		}
		return l.folder(keys["uri"]), nil
	case Git:
		if keys["repo"] == "" {
			return nil, diag.SettingMustBe("repo in "+setting, "the address of a git repository")
		}
		return l.branch(keys), nil
	}
	return nil, diag.New(diag.BadStorageType, diag.Pos{}, "storage_type in %s must be yaml_fs or yaml_git", setting)
}

func (l Location) branch(keys uriKeys) store.Branch {
	path := func(written string) string { return pathIn(l.Base, ExpandPath(written, l.Environ.Lookup)) }
	remote := git.Remote{
		Address:       git.ParseAddress(keys["repo"]),
		CacheFolder:   path(cmp.Or(keys["cache_dir"], "~/.reclass/cache/git")),
		LockFolder:    path(cmp.Or(keys["lock_dir"], "~/.reclass/cache/lock")),
		WorkingFolder: l.Base,
		PassPhrase:    keys["password"],
		Environ:       l.Environ,
	}
	if key := cmp.Or(keys["privkey"], keys["pubkey"]); key != "" { // given a public key, SSH asks the agent for the other half
		remote.KeyFile = path(key)
	}
	return store.Branch{Remote: remote, Name: cmp.Or(keys["branch"], usualBranch), Root: keys["root"]}
}
