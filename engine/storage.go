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
)

// storage returns the usual spelling of the storage type, or "" if it is unknown.
func (s *Settings) storage() string {
	switch s.StorageType {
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
	return diag.New(diag.BadStorageType, diag.Pos{}, "unknown storage_type %q: it must be yaml_fs or yaml_file", diag.Clip(s.StorageType))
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
	base := s.InventoryBaseURI
	if s.storage() == storageOneFile {
		return store.NewOneFile(base, options), nil
	}
	return store.NewFolders(base, pathIn(base, s.NodesURI), pathIn(base, s.ClassesURI), options)
}
