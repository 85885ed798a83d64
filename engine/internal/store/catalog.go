package store

import (
	"iter"
	"path"
	"strings"

	"ferroclass/engine/internal/diag"
)

// Role says whether entries are nodes or classes.
type Role string

// The roles.
const (
	Node  Role = "node"
	Class Role = "class"
)

// Entry is one class or node.
type Entry struct {
	Source
	Name    string
	Path    string // of a node: what class mappings match in place of its name
	Folders string // of a node: the folders that are part of its name, each followed by a slash
	IsInit  bool   // of a class: it is named after its folder
}

// Catalog is the classes, or the nodes, of one place, in walk order. It never changes.
type Catalog struct {
	Entries []Entry
	places  map[string]int
}

// newCatalog refuses two entries of one name.
func newCatalog(role Role, entries []Entry) (*Catalog, *diag.Fault) {
	catalog := &Catalog{entries, make(map[string]int, len(entries))}
	for i := range entries {
		name := entries[i].Name
		if first, taken := catalog.places[name]; taken {
			return nil, diag.New(diag.BadName, entries[i].Pos(), "%s %s is defined twice", role, name).
				Note(entries[first].Pos(), "it is also defined")
		}
		catalog.places[name] = i
	}
	return catalog, nil
}

// Find returns the place of a name among the entries.
func (c *Catalog) Find(name string) (place int, found bool) {
	place, found = c.places[name]
	return place, found
}

// Names yields the name of each entry.
func (c *Catalog) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range c.Entries {
			if !yield(c.Entries[i].Name) {
				return
			}
		}
	}
}

// isInventoryFile leaves out the lock files of Emacs and the attribute files of macOS.
func isInventoryFile(name string) bool {
	return (strings.HasSuffix(name, ".yml") || strings.HasSuffix(name, ".yaml")) &&
		!strings.HasPrefix(name, ".#") && !strings.HasPrefix(name, "._")
}

func isInventoryFolder(name string) bool {
	return !strings.HasPrefix(name, ".") && name != "CVS" && name != "SCCS"
}

// entryFor names a file by its path below the nodes or classes folder.
func (o *Options) entryFor(role Role, relative string, source Source) Entry {
	stem := strings.TrimSuffix(relative, path.Ext(relative))
	folders, base := path.Split(stem)
	entry := Entry{Source: source, Name: base, Path: stem}
	switch {
	case role == Class:
		if entry.IsInit = base == "init" && folders != ""; entry.IsInit {
			stem = strings.TrimSuffix(folders, "/")
		}
		entry.Name = strings.ReplaceAll(stem, "/", ".")
	case !o.ComposeNodeNames && folders == "":
		entry.Path = "./" + stem
	case o.ComposeNodeNames && !strings.HasPrefix(folders, "_"):
		entry.Name, entry.Folders = strings.ReplaceAll(stem, "/", "."), folders
	}
	return entry
}
