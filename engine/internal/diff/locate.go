// Package diff finds the two sides of a change, and renders each node on both for package compare.
package diff

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/git"
	"ferroclass/engine/internal/store"
)

// Pair is the two sides of a change.
type Pair struct {
	Old, New *Side

	base     string                        // the inventory on disk; absolute
	workTree func() (*git.WorkTree, error) // of base
	trees    []*git.Tree
}

// NewPair takes the names of the sides. An empty one means HEAD for the old side, and base for the new.
func NewPair(base string, environ git.Environ, oldName, newName string, showSecrets bool) *Pair {
	return &Pair{
		Old:      &Side{Role: "old", Name: cmp.Or(oldName, "HEAD"), hidesSecrets: !showSecrets},
		New:      &Side{Role: "new", Name: newName, hidesSecrets: !showSecrets},
		base:     base,
		workTree: sync.OnceValues(func() (*git.WorkTree, error) { return git.FindWorkTree(environ, folderOf(base)) }),
	}
}

// Sides returns the old side and the new.
func (p *Pair) Sides() []*Side { return []*Side{p.Old, p.New} }

// Locate finds out what the name of each side means. Whether or not that fails, the pair must then be closed.
func (p *Pair) Locate() *diag.Fault {
	for _, s := range p.Sides() {
		if fault := p.locate(s); fault != nil {
			return s.Blame(fault)
		}
	}
	return nil
}

// Close ends git. A side that is loaded needs it no more.
func (p *Pair) Close() {
	for _, tree := range p.trees {
		tree.Close()
	}
}

func (p *Pair) locate(s *Side) (fault *diag.Fault) {
	s.Root = p.base
	if s.Name == "" {
		return nil
	}
	info, err := os.Stat(s.Name)
	if err != nil || s.Name == "HEAD" {
		return p.locateRevision(s)
	}
	if p.isRevision(s.Name) {
		return diag.New(diag.Unreadable, diag.Pos{}, "%s is both a path and a git revision", s.Name).
			Note(diag.Pos{}, "write ./%s for the path, or %[1]s~0 for the revision", s.Name)
	}
	if info.IsDir() {
		s.Root, _ = filepath.Abs(s.Name) // making base absolute has found the working directory
		return nil
	}
	s.Root = ""
	s.saved, fault = readSaved(s.Name)
	return fault
}

// folderOf returns the path, unless it is the one file of an inventory.
func folderOf(path string) string {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return filepath.Dir(path)
	}
	return path
}

func (p *Pair) isRevision(name string) bool {
	if strings.HasPrefix(name, ".") || filepath.IsAbs(name) {
		return false
	}
	workTree, err := p.workTree()
	if err != nil {
		return false
	}
	_, found := workTree.Resolve(name)
	return found
}

func (p *Pair) locateRevision(s *Side) *diag.Fault {
	workTree, err := p.workTree()
	if err != nil {
		return store.GitFault(err, "cannot read "+diag.Clip(s.Name)+" as a git revision of "+s.Root).
			Note(diag.Pos{}, "name an inventory in git with -b, or compare with a folder or saved JSON")
	}
	commit, found := workTree.Resolve(s.Name)
	if !found {
		return diag.New(diag.Unreadable, diag.Pos{}, "%s is no file, no folder, and no git revision of %s", diag.Clip(s.Name), workTree.Top)
	}
	tree := workTree.Tree(commit)
	p.trees, s.Revision = append(p.trees, tree), store.NewRevision(tree)
	if root, err := tree.Find(s.Root); err == nil && root.IsFromDisk() { // it would be compared with itself
		return diag.New(diag.Unreadable, diag.Pos{}, "git ignores %s, so no revision holds it", s.Root)
	}
	return nil
}

// MoveTo takes an absolute path along to a side's root, if it lies in some other
// place of the inventory. Otherwise a copy would read the files of its original.
// The side's own settings file names declaredRoot as inventory_base_uri.
func (p *Pair) MoveTo(root, path, declaredRoot string) string {
	if !filepath.IsAbs(path) {
		return path
	}
	path = filepath.Clean(path)
	home := ""
	for _, candidate := range []string{root, p.Old.Root, p.New.Root, p.base, declaredRoot} {
		if candidate = filepath.Clean(candidate); filepath.IsAbs(candidate) && store.IsWithin(path, candidate) && len(candidate) > len(home) {
			home = candidate
		}
	}
	if home == "" && root != p.base {
		if workTree, err := p.workTree(); err == nil && store.IsWithin(path, workTree.Top) && !store.IsWithin(root, workTree.Top) {
			home = p.base
		}
	}
	if inside, err := filepath.Rel(home, path); err == nil {
		return filepath.Join(root, inside)
	}
	return path
}
