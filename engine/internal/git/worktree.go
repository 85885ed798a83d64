package git

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
)

// WorkTree is a repository that is checked out.
type WorkTree struct {
	Top       string // free of links
	gitFolder string
	environ   Environ
}

// FindWorkTree returns the work tree that a folder is in.
func FindWorkTree(environ Environ, folder string) (*WorkTree, error) {
	printed, err := environ.command("", "-C", folder, "rev-parse", "--show-toplevel", "--absolute-git-dir").output()
	top, gitFolder, _ := strings.Cut(printed, "\n")
	return &WorkTree{top, gitFolder, environ}, err
}

// Resolve returns the id of the commit that a revision names.
func (w *WorkTree) Resolve(revision string) (commit string, found bool) {
	if strings.HasPrefix(revision, "-") {
		return "", false
	}
	commit, err := w.environ.command(w.Top, "rev-parse", "--verify", "--quiet", revision+"^{commit}").output()
	return commit, err == nil && !strings.HasPrefix(commit, "^")
}

// Tree returns the whole disk as it would be with the commit checked out and
// no untracked files: what git ignores, and all outside the work tree, stays.
func (w *WorkTree) Tree(commit string) *Tree {
	t := &Tree{environ: w.environ}
	t.mount = t.add(&Entry{path: w.Top, mode: fs.ModeDir, id: commit, objects: t.objectsIn(w.gitFolder)})
	t.root = t.mount
	if w.Top != "/" {
		t.root = t.add(&Entry{path: "/", mode: fs.ModeDir, isOnDisk: true})
	}
	return t
}

// IsFromDisk reports whether git ignores the entry, or it lies outside the work tree.
func (e *Entry) IsFromDisk() bool { return e.isOnDisk }

func (e *Entry) showsDisk() bool { return e.isOnDisk || e.checkout != nil }

// fromDisk returns the entry for a name that the commit lacks, or nil if the tree has none.
func (t *Tree) fromDisk(folder *Entry, name string) (*Entry, error) {
	e := &Entry{path: path.Join(folder.path, name), parent: folder, isOnDisk: true}
	if e.path == t.mount.path {
		t.mount.parent = folder
		return t.mount, nil
	}
	info, err := os.Lstat(e.path)
	if errors.Is(err, fs.ErrNotExist) || name == ".git" {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if !folder.isOnDisk {
		if e.isOnDisk, err = folder.checkout.ignores(e.path); err != nil {
			return nil, t.fail(err)
		}
	}
	e.mode = info.Mode().Type()
	if e.isOnDisk || info.IsDir() { // a folder can be empty, or have ignored files
		return t.add(e), nil
	}
	return nil, nil
}

func (t *Tree) addFromDisk(folder *Entry) error {
	listing, err := os.ReadDir(folder.path)
	if err != nil {
		return err
	}
	for _, onDisk := range listing {
		if _, err := t.child(folder, onDisk.Name()); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// checkout is a work tree on disk, which knows what it ignores.
type checkout struct{ dialogue }

// checkoutOf returns nil if the disk has no such folder.
func (t *Tree) checkoutOf(folder *Entry) *checkout {
	if folder != t.mount && folder.parent.checkout == nil {
		return nil
	}
	if info, err := os.Lstat(folder.path); err != nil || !info.IsDir() {
		return nil
	}
	if _, err := os.Lstat(path.Join(folder.path, ".git")); err != nil && folder != t.mount {
		return folder.parent.checkout
	}
	c := &checkout{dialogue{environ: t.environ, folder: folder.path, args: []string{"check-ignore", "--stdin", "-z", "--verbose", "--non-matching"}}}
	t.dialogues = append(t.dialogues, &c.dialogue)
	return c
}

func (c *checkout) ignores(file string) (isIgnored bool, err error) {
	var source, line, pattern, repeated string
	err = c.ask(file+"\x00", func(answers *bufio.Reader) (err error) {
		for _, field := range []*string{&source, &line, &pattern, &repeated} {
			if *field, err = answers.ReadString(0); err != nil {
				break
			}
		}
		return err
	})
	return pattern != "\x00" && !strings.HasPrefix(pattern, "!"), err
}

// openSubmodule reads the recorded commit. A clone of a remote has no submodules, so there it stays empty.
func (t *Tree) openSubmodule(folder *Entry, children map[string]*Entry) error {
	if t.mount == nil {
		return nil
	}
	outer := folder.parent
	for outer != t.mount && !outer.isSubmodule {
		outer = outer.parent
	}
	inside := strings.TrimPrefix(strings.TrimPrefix(folder.path, outer.path), "/")
	folder.objects = t.objectsIn(path.Join(folder.path, ".git"))
	if t.addMembers(folder, children) == nil {
		return nil
	}
	// It has moved or gone since, but git keeps it under its name.
	folder.objects = t.objectsIn(outer.submoduleFolder(inside))
	if t.addMembers(folder, children) == nil {
		return nil
	}
	return fmt.Errorf("the submodule %s lacks commit %.12s\nrun git submodule update --init, or git fetch in the submodule", inside, folder.id)
}

// submoduleFolder returns where git keeps the submodule that a commit has at a path.
func (e *Entry) submoduleFolder(inside string) string {
	git := "--git-dir=" + e.objects.gitFolder
	name := inside
	settings, _ := e.objects.environ.command("", git, "config", "--null", "--blob", e.id+":.gitmodules", "--list").output()
	for setting := range strings.SplitSeq(settings, "\x00") {
		if key, isIt := strings.CutSuffix(setting, ".path\n"+inside); isIt {
			name = strings.TrimPrefix(key, "submodule.")
		}
	}
	folder, _ := e.objects.environ.command("", git, "rev-parse", "--git-path", "modules/"+name).output()
	return folder
}
