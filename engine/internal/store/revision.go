package store

import (
	"bytes"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/git"
)

// Revision is the disk as it would be with another commit checked out. It is safe for concurrent use.
type Revision struct {
	mutex sync.Mutex
	tree  *git.Tree
}

// NewRevision returns the revision of a tree, which must stay open until the stores that use it are scanned.
func NewRevision(tree *git.Tree) *Revision { return &Revision{tree: tree} }

// Has reports whether a path leads to something.
func (r *Revision) Has(path string) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	_, err := r.tree.Find(path)
	return err == nil
}

// ReadFile is like the function ReadFile.
func (r *Revision) ReadFile(path, name string, maxSize int64) (*diag.File, *diag.Fault) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	b, batch := &blob{name: name}, batch{tree: r.tree, maxSize: maxSize}
	found, err := r.tree.Find(path)
	batch.add(b, found, err)
	if fault := batch.fill(); fault != nil {
		return nil, fault
	}
	return b.open()
}

// revisionFolder is a folder that is read from the Revision of its options, once.
type revisionFolder struct{ *folder }

func (f *revisionFolder) look(*fetches) (byEnvironment, *diag.Fault) {
	f.Revision.mutex.Lock()
	defer f.Revision.mutex.Unlock()
	entries, fault := f.entriesIn(f.Revision.tree, "yaml_fs://"+f.path, nil)
	if fault != nil {
		return nil, fault
	}
	return always(newCatalog(f.role, entries))
}

// Parses lets two stores parse a file once if both have it under one name with one text.
type Parses struct{ byName sync.Map }

type sharedParse struct {
	text  []byte
	parse func() (*entity.Entity, *diag.Fault)
}

func (o *Options) parse(file *diag.File) (*entity.Entity, *diag.Fault) {
	if o.Parses != nil {
		own := &sharedParse{file.Text, sync.OnceValues(func() (*entity.Entity, *diag.Fault) { return o.Reader.File(file) })}
		if first, _ := o.Parses.byName.LoadOrStore(file.Name, own); bytes.Equal(first.(*sharedParse).text, file.Text) {
			return first.(*sharedParse).parse()
		}
	}
	return o.Reader.File(file)
}
