package engine

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/git"
	"ferroclass/engine/internal/location"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/store"
	"ferroclass/engine/internal/value"
)

// opener finds and opens the two sides of a diff.
type opener struct {
	*DiffOptions
	settings *Settings // anchored
	sides    [2]*side
	workTree func() (*git.WorkTree, error) // of the inventory
	trees    []*git.Tree
}

func openSides(settings *Settings, options *DiffOptions) ([2]*side, *diag.Fault) {
	o := &opener{DiffOptions: options, settings: settings}
	o.workTree = sync.OnceValues(func() (*git.WorkTree, error) {
		return git.FindWorkTree(git.NewEnviron(settings.Environ), folderOf(settings.InventoryBaseURI))
	})
	defer func() {
		for _, tree := range o.trees {
			tree.Close()
		}
	}()
	o.sides = [2]*side{{role: "old", name: cmp.Or(o.Old, "HEAD")}, {role: "new", name: o.New}}
	for _, step := range []func(*side) *diag.Fault{o.locate, o.configure} {
		for _, s := range o.sides {
			if fault := step(s); fault != nil {
				return o.sides, s.blame(fault)
			}
		}
	}
	if fault := o.join(o.sides[oldSide].setup, o.sides[newSide].setup); fault != nil {
		return o.sides, fault
	}
	var faults [2]*diag.Fault
	parallel.Each(len(faults), func(i int) { faults[i] = o.sides[i].blame(o.sides[i].scan()) })
	return o.sides, cmp.Or(faults[:]...)
}

// folderOf returns the path, unless it is the one file of an inventory.
func folderOf(path string) string {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return filepath.Dir(path)
	}
	return path
}

// locate finds out what the name of a side means.
func (o *opener) locate(s *side) (fault *diag.Fault) {
	s.saved, s.root, s.hidesSecrets = value.EmptyMap, o.settings.InventoryBaseURI, !o.ShowSecrets
	if s.name == "" {
		return nil
	}
	info, err := os.Stat(s.name)
	if err != nil || s.name == "HEAD" {
		return o.locateRevision(s)
	}
	if o.isRevision(s.name) {
		return diag.New(diag.Unreadable, diag.Pos{}, "%s is both a path and a git revision", s.name).
			Note(diag.Pos{}, "write ./%s for the path, or %[1]s~0 for the revision", s.name)
	}
	if info.IsDir() {
		s.root, _ = filepath.Abs(s.name) // anchor has found the working directory
		return nil
	}
	s.root = ""
	s.saved, fault = readSaved(s.name)
	return fault
}

func (o *opener) isRevision(name string) bool {
	if strings.HasPrefix(name, ".") || filepath.IsAbs(name) {
		return false
	}
	workTree, err := o.workTree()
	if err != nil {
		return false
	}
	_, found := workTree.Resolve(name)
	return found
}

func (o *opener) locateRevision(s *side) *diag.Fault {
	workTree, err := o.workTree()
	if err != nil {
		return store.GitFault(err, "cannot read "+diag.Clip(s.name)+" as a git revision of "+s.root)
	}
	commit, found := workTree.Resolve(s.name)
	if !found {
		return diag.New(diag.Unreadable, diag.Pos{}, "%s is no file, no folder, and no git revision of %s", diag.Clip(s.name), workTree.Top)
	}
	tree := workTree.Tree(commit)
	o.trees, s.revision = append(o.trees, tree), store.NewRevision(tree)
	if root, err := tree.Find(s.root); err == nil && root.IsFromDisk() { // it would be compared with itself
		return diag.New(diag.Unreadable, diag.Pos{}, "git ignores %s, so no revision holds it", s.root)
	}
	return nil
}

// join lets two inventories that are read alike parse each common file once. Their values are then shared, and quick to compare.
func (o *opener) join(before, after *setup) *diag.Fault {
	if before == nil || after == nil {
		return nil
	}
	a, b := before.settings, after.settings
	if a.storage() == location.Git && b.storage() == location.Git && reflect.DeepEqual([]*location.Map{a.nodesMap, a.classesMap}, []*location.Map{b.nodesMap, b.classesMap}) {
		return diag.New(diag.BadSettings, diag.Pos{}, "with storage_type yaml_git both sides would read the same branches").
			Note(diag.Pos{}, "compare with saved JSON, or run diff in a checkout with yaml_fs")
	}
	a.InventoryBaseURI, a.NodesURI, a.ClassesURI = b.InventoryBaseURI, b.NodesURI, b.ClassesURI
	if reflect.DeepEqual(a, b) {
		after.storing.Parses = &store.Parses{}
		before.storing.Parses, before.storing.Reader, before.inherit = after.storing.Parses, after.storing.Reader, after.inherit
	}
	return nil
}

func (s *side) scan() (fault *diag.Fault) {
	if s.setup == nil {
		return nil
	}
	if s.inventory, fault = s.setup.open(); fault != nil {
		return fault
	}
	if s.hidesSecrets {
		s.inventory = s.inventory.trackingSecrets()
	}
	// Parse now, while the other side may be waiting for git. A chain keeps its fault.
	run := s.inventory.run
	parallel.Each(len(run.Nodes().Entries), func(place int) { _, _ = run.Chain(place, nil) })
	return nil
}
