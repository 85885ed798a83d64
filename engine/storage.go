package engine

import (
	"os"
	"path/filepath"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/store"
)

// The storage types.
const (
	storageFolders = "yaml_fs"
	storageOneFile = "yaml_file"
	storageGit     = "yaml_git"
	storageMixed   = "mixed"
)

func (s *Settings) storage() string { return usualSpelling(s.StorageType) }

// usesMaps reports whether nodes_uri and classes_uri are maps.
func (s *Settings) usesMaps() bool { return s.storage() == storageGit || s.storage() == storageMixed }

// usualSpelling returns "" for an unknown storage type.
func usualSpelling(storageType string) string {
	switch storageType {
	case storageGit, storageMixed:
		return storageType
	case storageFolders, "yaml-fs", "YamlFs":
		return storageFolders
	case storageOneFile, "yaml-file", "YamlFile":
		return storageOneFile
	}
	return ""
}

func (s *Settings) checkStorageType() *diag.Fault {
	if s.storage() != "" {
		return nil
	}
	return diag.New(diag.BadStorageType, diag.Pos{},
		"unknown storage_type %q: it must be yaml_fs, yaml_file, yaml_git or mixed", diag.Clip(s.StorageType))
}

// HasInventoryIn reports whether a folder, taken as InventoryBaseURI, holds the nodes.
func (s *Settings) HasInventoryIn(folder string) bool {
	nodes := s.NodesURI
	if s.storage() == storageOneFile {
		nodes = store.OneFileName
	}
	_, err := os.Stat(pathIn(folder, nodes))
	return err == nil
}

// anchor makes the paths that depend on the working directory absolute.
func (s *Settings) anchor() *diag.Fault {
	if s.usesMaps() {
		s.InventoryBaseURI = "." // their paths start in the working directory
	}
	base, err := filepath.Abs(s.InventoryBaseURI)
	if err != nil {
		return diag.New(diag.Unreadable, diag.Pos{}, "cannot find the working directory: %v", err)
	}
	s.InventoryBaseURI = base
	return nil
}

func pathIn(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

func (s *Settings) newStore(options *store.Options) (store.Store, *diag.Fault) {
	switch {
	case s.storage() == storageOneFile:
		return store.NewOneFile(s.InventoryBaseURI, options), nil
	case s.usesMaps():
		return s.newStoreOfMaps(options)
	case s.NodesMap != nil || s.ClassesMap != nil:
		return nil, demand(false, "nodes_uri and classes_uri", "text, unless storage_type is yaml_git or mixed")
	}
	return store.New(s.folder(s.NodesURI), s.folder(s.ClassesURI), nil, options)
}

func (s *Settings) folder(path string) store.Folder {
	return store.Folder{Base: s.InventoryBaseURI, Path: pathIn(s.InventoryBaseURI, path)}
}
