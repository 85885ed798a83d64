package engine

import (
	"cmp"
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/git"
	"ferroclass/engine/internal/store"
)

const usualBranch = "master"

// newStoreOfMaps returns the store of the types yaml_git and mixed.
func (s *Settings) newStoreOfMaps(options *store.Options) (store.Store, *diag.Fault) {
	wanted := "a map, since storage_type is " + s.StorageType
	if fault := cmp.Or(demand(s.NodesMap != nil, "nodes_uri", wanted), demand(s.ClassesMap != nil, "classes_uri", wanted)); fault != nil {
		return nil, fault
	}
	outer := uriKeys{"branch": store.ByEnvironment}.with(s.ClassesMap.keys)
	nodes, nodesFault := s.place("nodes_uri", s.NodesMap.keys)
	classes, classesFault := s.place("classes_uri", outer)
	overrides, overridesFault := s.overrides(outer)
	if fault := cmp.Or(nodesFault, classesFault, overridesFault); fault != nil {
		return nil, fault
	}
	return store.New(nodes, classes, overrides, options)
}

func (s *Settings) overrides(outer uriKeys) (overrides []store.Override, fault *diag.Fault) {
	for _, override := range s.ClassesMap.overrides {
		keys := outer.with(override.keys)
		if s.storage() == storageGit {
			keys = outer.with(uriKeys{"branch": override.environment}, override.keys)
		}
		place, fault := s.place(overrideName(override.environment), keys)
		if fault != nil {
			return nil, fault
		}
		overrides = append(overrides, store.Override{Environment: override.environment, Place: place})
	}
	if s.storage() == storageGit { // of two entries for one environment, reclass takes the first here and the last in mixed
		slices.Reverse(overrides)
	}
	return overrides, nil
}

func (s *Settings) place(setting string, keys uriKeys) (store.Place, *diag.Fault) {
	storage := s.storage()
	if storage == storageMixed {
		storage = usualSpelling(keys["storage_type"])
	}
	switch storage {
	case storageFolders:
		return s.folder(keys["uri"]), demand(keys["uri"] != "", "uri in "+setting, "a folder")
	case storageGit:
		return s.branch(keys), demand(keys["repo"] != "", "repo in "+setting, "the address of a git repository")
	}
	return nil, diag.New(diag.BadStorageType, diag.Pos{}, "storage_type in %s must be yaml_fs or yaml_git", setting)
}

func (s *Settings) branch(keys uriKeys) store.Branch {
	environ := git.NewEnviron(s.Environ)
	path := func(written string) string { return pathIn(s.InventoryBaseURI, expandPath(written, environ.Lookup)) }
	remote := git.Remote{
		Address:       git.ParseAddress(keys["repo"]),
		CacheFolder:   path(cmp.Or(keys["cache_dir"], "~/.reclass/cache/git")),
		LockFolder:    path(cmp.Or(keys["lock_dir"], "~/.reclass/cache/lock")),
		WorkingFolder: s.InventoryBaseURI,
		PassPhrase:    keys["password"],
		Environ:       environ,
	}
	if key := cmp.Or(keys["privkey"], keys["pubkey"]); key != "" { // given a public key, SSH asks the agent for the other half
		remote.KeyFile = path(key)
	}
	return store.Branch{Remote: remote, Name: cmp.Or(keys["branch"], usualBranch), Root: keys["root"]}
}
