package git

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
)

// Tree is a commit seen as a file system, in which paths are absolute and links
// work. It reads only the folders that are visited. It is not safe for concurrent use, and must be closed.
type Tree struct {
	environ   Environ
	root      *Entry
	mount     *Entry // the commit, if it stands in for a work tree on disk
	entries   uint64
	dialogues []*dialogue
	broken    error
}

// Entry is a file, folder or link.
type Entry struct {
	Serial uint64 // tells it from the tree's other entries

	path        string
	mode        fs.FileMode
	parent      *Entry
	id          string // empty if git does not hold it
	objects     *objects
	isSubmodule bool
	isOnDisk    bool // it is what the disk has, with all below it

	children map[string]*Entry // nil until the folder is opened; a nil entry is known to be absent
	checkout *checkout         // the work tree that has this folder on disk, if any
}

// Name returns the last part of the entry's path.
func (e *Entry) Name() string { return path.Base(e.path) }

// Type tells folders and links from files.
func (e *Entry) Type() fs.FileMode { return e.mode }

// ID returns the id of a file's content. It is empty for a file that only the disk has, at Path.
func (e *Entry) ID() string { return e.id }

// Path returns the entry's path, free of links.
func (e *Entry) Path() string { return e.path }

func (t *Tree) add(e *Entry) *Entry {
	t.entries++
	e.Serial = t.entries
	return e
}

func (t *Tree) objectsIn(gitFolder string) *objects {
	o := newObjects(t.environ, gitFolder)
	t.dialogues = append(t.dialogues, &o.dialogue)
	return o
}

// Close ends the tree's processes.
func (t *Tree) Close() {
	for _, d := range t.dialogues {
		d.close()
	}
}

// Err returns git's first failure. After one, a path that seemed absent may not be.
func (t *Tree) Err() error { return t.broken }

func (t *Tree) fail(err error) error {
	t.broken = cmp.Or(t.broken, err)
	return err
}

var errOutside = errors.New("the link leads out of the repository")

// Find returns what a path leads to, following links.
func (t *Tree) Find(path string) (*Entry, error) {
	linksLeft := 40 // as in Linux
	return t.follow(t.root, path, &linksLeft)
}

func (t *Tree) follow(at *Entry, path string, linksLeft *int) (_ *Entry, err error) {
	for name := range strings.SplitSeq(path, "/") {
		switch {
		case !at.mode.IsDir():
			return nil, syscall.ENOTDIR
		case name == "" || name == ".":
		case name == ".." && at.parent == nil && t.mount == nil:
			return nil, errOutside
		case name == "..":
			at = cmp.Or(at.parent, at)
		default:
			if at, err = t.child(at, name); err == nil && at.mode == fs.ModeSymlink {
				at, err = t.followLink(at, linksLeft)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return at, nil
}

func (t *Tree) followLink(link *Entry, linksLeft *int) (*Entry, error) {
	*linksLeft--
	if *linksLeft < 0 {
		return nil, syscall.ELOOP
	}
	switch target, err := t.target(link); {
	case err != nil:
		return nil, err
	case !path.IsAbs(target):
		return t.follow(link.parent, target, linksLeft)
	case t.mount == nil:
		return nil, errOutside
	default:
		return t.follow(t.root, target, linksLeft)
	}
}

func (t *Tree) target(link *Entry) (string, error) {
	if link.isOnDisk {
		return os.Readlink(link.path)
	}
	target, err := link.objects.readOne(link.id)
	return string(target), t.fail(err)
}

func (t *Tree) child(folder *Entry, name string) (*Entry, error) {
	if err := t.open(folder); err != nil {
		return nil, err
	}
	child, isKnown := folder.children[name]
	if !isKnown && folder.showsDisk() {
		var err error
		if child, err = t.fromDisk(folder, name); err != nil {
			return nil, err
		}
		folder.children[name] = child
	}
	if child == nil {
		return nil, syscall.ENOENT
	}
	return child, nil
}

// open reads what the commit has in a folder.
func (t *Tree) open(folder *Entry) (err error) {
	if folder.children != nil {
		return nil
	}
	if t.mount != nil && !folder.isOnDisk {
		folder.checkout = t.checkoutOf(folder)
	}
	children := map[string]*Entry{}
	if folder.isSubmodule {
		err = t.openSubmodule(folder, children)
	} else if folder.id != "" {
		err = t.addMembers(folder, children)
	}
	if err == nil {
		folder.children = children
	}
	return t.fail(err)
}

func (t *Tree) addMembers(folder *Entry, children map[string]*Entry) error {
	return folder.objects.eachMember(folder.id, func(mode, name, id string) {
		child := t.add(&Entry{path: path.Join(folder.path, name), parent: folder, id: id, objects: folder.objects})
		switch mode {
		case modeFolder, modeSubmodule:
			child.mode, child.isSubmodule = fs.ModeDir, mode == modeSubmodule
		case modeLink:
			child.mode = fs.ModeSymlink
		}
		children[name] = child
	})
}

// List returns what is in a folder, sorted by name.
func (t *Tree) List(path string) ([]*Entry, error) {
	folder, err := t.Find(path + "/")
	if err == nil {
		err = t.open(folder)
	}
	if err == nil && folder.showsDisk() {
		err = t.addFromDisk(folder)
	}
	if err != nil {
		return nil, err
	}
	entries := slices.DeleteFunc(slices.Collect(maps.Values(folder.children)), func(e *Entry) bool { return e == nil })
	slices.SortFunc(entries, func(a, b *Entry) int { return strings.Compare(a.path, b.path) })
	return entries, nil
}

// Read returns the content of files that have an ID, or nil for one that is larger than maxSize.
func (t *Tree) Read(files []*Entry, maxSize int64) (contents [][]byte, err error) {
	for len(files) > 0 && err == nil {
		var ids []string
		from := files[0].objects
		for ; len(files) > 0 && files[0].objects == from; files = files[1:] {
			ids = append(ids, files[0].id)
		}
		var batch [][]byte
		batch, err = from.read(ids, maxSize)
		contents = append(contents, batch...)
	}
	return contents, t.fail(err)
}
