package store

import (
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/git"
	"ferroclass/engine/internal/yamlread"
)

// commit is the volume of a git tree.
type commit struct{ *git.Tree }

func (c commit) list(path string) ([]dirEntry, error) { return asListing(c.List(path)) }

func (commit) each(count int, job func(index int)) {
	for index := range count {
		job(index)
	}
}

func (c commit) stat(path string) (stamp, error) {
	found, err := c.Find(path)
	if err != nil {
		return stamp{}, err
	}
	now := stamp{fileID: fileID{inode: found.Serial}}
	if found.Type().IsDir() {
		now.mode = unix.S_IFDIR
	}
	return now, nil
}

// blob is the Source of one file in a commit. Its text is read with the listing, so that no git has to stay.
type blob struct {
	uri, name, relative string
	id                  string // empty if git does not hold the file
	open                func() (*diag.File, *diag.Fault)
	read                func() (*entity.Entity, *diag.Fault)
}

func (b *blob) URI() string                         { return b.uri }
func (b *blob) Pos() diag.Pos                       { return diag.InFile(b.name) }
func (b *blob) Read() (*entity.Entity, *diag.Fault) { return b.read() }

// entriesIn walks a new folder in a tree. A file that is as it was in the catalog before keeps its Source.
func (f *folder) entriesIn(tree *git.Tree, uriPrefix string, before *Catalog) ([]Entry, *diag.Fault) {
	f.volume = commit{tree}
	fault := f.walk(strings.TrimSuffix(f.name, "/"))
	entries := f.appendEntries(nil, &f.top)
	known := blobsOf(before)
	batch := batch{tree: tree, maxSize: f.MaxFileSize}
	for i := range entries {
		relative := entries[i].Source.(*diskFile).relative
		found, err := tree.Find(f.path + relative)
		b := known[relative]
		if b == nil || err != nil || b.id != found.ID() {
			b = f.newBlob(uriPrefix+relative, f.name+relative, relative)
			batch.add(b, found, err)
		}
		entries[i].Source = b
	}
	if failure := batch.fill(); failure != nil {
		return nil, failure
	}
	return entries, fault
}

func (o *Options) newBlob(uri, name, relative string) *blob {
	b := &blob{uri: uri, name: name, relative: relative}
	b.read = sync.OnceValues(func() (*entity.Entity, *diag.Fault) {
		file, fault := b.open()
		if fault != nil {
			return nil, fault
		}
		return o.parse(file)
	})
	return b
}

func blobsOf(catalog *Catalog) map[string]*blob {
	if catalog == nil {
		return nil
	}
	blobs := make(map[string]*blob, len(catalog.Entries))
	for _, entry := range catalog.Entries {
		b := entry.Source.(*blob)
		blobs[b.relative] = b
	}
	return blobs
}

// batch gives blobs their text, with one request to git.
type batch struct {
	tree    *git.Tree
	maxSize int64
	blobs   []*blob
	files   []*git.Entry
}

// add takes the result of finding the blob's path.
func (r *batch) add(b *blob, found *git.Entry, err error) {
	switch {
	case err != nil:
		b.open = opened(nil, unreadable(b.name, "file", err))
	case found.Type().IsDir():
		b.open = opened(nil, unreadable(b.name, "file", unix.EISDIR))
	case found.ID() == "":
		b.open = func() (*diag.File, *diag.Fault) { return ReadFile(found.Path(), b.name, r.maxSize) }
	default:
		b.id, r.blobs, r.files = found.ID(), append(r.blobs, b), append(r.files, found)
	}
}

// fill also reports any earlier failure of git, which a walk can take for a link that leads nowhere.
func (r *batch) fill() *diag.Fault {
	texts, _ := r.tree.Read(r.files, r.maxSize)
	if err := r.tree.Err(); err != nil {
		return GitFault(err, "cannot read the commit")
	}
	for i, b := range r.blobs {
		if texts[i] == nil {
			b.open = opened(nil, tooLarge(b.name, r.maxSize))
		} else {
			b.open = opened(yamlread.NewFile(b.name, texts[i]), nil)
		}
	}
	return nil
}

func opened(file *diag.File, fault *diag.Fault) func() (*diag.File, *diag.Fault) {
	return func() (*diag.File, *diag.Fault) { return file, fault }
}
