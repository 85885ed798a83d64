package engine

import (
	"path/filepath"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/git"
	"ferroclass/engine/internal/location"
)

func (s *Settings) storage() location.Type { return location.TypeNamed(s.StorageType) }

func (s *Settings) locationIn(base string) location.Location {
	return location.Location{
		Type: s.storage(), Base: base, Environ: git.NewEnviron(s.Environ),
		Nodes: s.NodesURI, Classes: s.ClassesURI, NodesMap: s.nodesMap, ClassesMap: s.classesMap,
	}
}

// HasInventoryIn reports whether a folder, taken as InventoryBaseURI, holds the nodes.
func (s *Settings) HasInventoryIn(folder string) bool { return s.locationIn(folder).HasNodes() }

// setURI takes either form of nodes_uri or classes_uri. Whether it suits the
// storage type shows only when all settings are known.
func (s *Settings) setURI(name string, given any) *diag.Fault {
	folder, asMap := &s.NodesURI, &s.nodesMap
	if name == "classes_uri" {
		folder, asMap = &s.ClassesURI, &s.classesMap
	}
	if text, isText := given.(string); isText {
		*folder, *asMap = text, nil
		return nil
	}
	read, fault := location.ReadMap(name, given)
	if fault == nil {
		*asMap = read
	}
	return fault
}

func (s *Settings) checkStorageType() *diag.Fault {
	if s.storage() != location.Unknown {
		return nil
	}
	return diag.New(diag.BadStorageType, diag.Pos{},
		"unknown storage_type %q: it must be yaml_fs, yaml_file, yaml_git or mixed", diag.Clip(s.StorageType))
}

// anchor makes the paths that depend on the working directory absolute.
func (s *Settings) anchor() *diag.Fault {
	if s.storage().UsesMaps() {
		s.InventoryBaseURI = "." // their paths start in the working directory
	}
	base, err := filepath.Abs(s.InventoryBaseURI)
	if err != nil {
		return diag.New(diag.Unreadable, diag.Pos{}, "cannot find the working directory: %v", err)
	}
	s.InventoryBaseURI = base
	return nil
}
