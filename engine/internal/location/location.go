// Package location reads the settings that say where an inventory is, and gives the store that they describe.
package location

import (
	"os"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/git"
	"ferroclass/engine/internal/store"
)

// Type is a storage type in its usual spelling.
type Type string

// The storage types.
const (
	Unknown Type = ""
	Folders Type = "yaml_fs"
	OneFile Type = "yaml_file"
	Git     Type = "yaml_git"
	Mixed   Type = "mixed"
)

// TypeNamed returns the type that a setting names, in any of its spellings.
func TypeNamed(name string) Type {
	switch Type(name) {
	case Git, Mixed:
		return Type(name)
	case Folders, "yaml-fs", "YamlFs":
		return Folders
	case OneFile, "yaml-file", "YamlFile":
		return OneFile
	}
	return Unknown
}

// UsesMaps reports whether nodes_uri and classes_uri must be maps.
func (t Type) UsesMaps() bool { return t == Git || t == Mixed }

// Location is the settings that say where an inventory is.
type Location struct {
	Type                 Type
	Base                 string // where the other paths start
	Nodes, Classes       string
	NodesMap, ClassesMap *Map        // nil unless the settings are maps
	Environ              git.Environ // for git, and for the paths in those maps
}

// HasNodes reports whether the folder of nodes, or the one file, is on disk.
func (l Location) HasNodes() bool {
	nodes := l.Nodes
	if l.Type == OneFile {
		nodes = store.OneFileName
	}
	_, err := os.Stat(pathIn(l.Base, nodes))
	return err == nil
}

// Store returns the store of a location whose Base is absolute.
func (l Location) Store(options *store.Options) (store.Store, *diag.Fault) {
	switch {
	case l.Type == OneFile:
		return store.NewOneFile(l.Base, options), nil
	case l.Type.UsesMaps():
		return l.storeOfMaps(options)
	case l.NodesMap != nil || l.ClassesMap != nil:
		return nil, diag.SettingMustBe("nodes_uri and classes_uri", "text, unless storage_type is yaml_git or mixed")
	}
	return store.New(l.folder(l.Nodes), l.folder(l.Classes), nil, options)
}

func (l Location) folder(path string) store.Folder {
	return store.Folder{Base: l.Base, Path: pathIn(l.Base, path)}
}
