package store

import (
	"path/filepath"
	"strings"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
)

// Folder is the place of a folder on disk. Messages name its files relative to base. Both are absolute and clean.
type Folder struct{ Base, Path string }

func (f Folder) open(role Role, options *Options) shelf {
	if options.Revision != nil {
		return &revisionFolder{newFolder(role, f.Base, f.Path, options)}
	}
	return newFolder(role, f.Base, f.Path, options)
}

// IsWithin reports whether a clean path is a folder or lies inside it.
func IsWithin(path, folder string) bool {
	return strings.HasPrefix(path+"/", strings.TrimSuffix(folder, "/")+"/")
}

// folder is the nodes folder or the classes folder, with all below it.
type folder struct {
	*Options
	role       Role
	volume     volume
	path, name string // with a final slash; name is for messages

	mutex   sync.Mutex
	top     directory
	catalog *Catalog // nil once the listing has changed
}

func newFolder(role Role, base, path string, options *Options) *folder {
	name := path
	if relative, err := filepath.Rel(base, path); err == nil && IsWithin(path, base) {
		name = relative
	}
	return &folder{Options: options, role: role, volume: disk{}, path: path + "/", name: strings.TrimPrefix(name+"/", "./")}
}

func (f *folder) look(*fetches) (byEnvironment, *diag.Fault) { return always(f.scan()) }

func (f *folder) scan() (*Catalog, *diag.Fault) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if fault := f.walk(filepath.Clean(f.path)); fault != nil {
		f.top, f.catalog = directory{}, nil
		return nil, fault
	}
	var fault *diag.Fault
	if f.catalog == nil {
		f.catalog, fault = newCatalog(f.role, f.appendEntries(make([]Entry, 0, f.top.count()), &f.top))
	}
	return f.catalog, fault
}

func (f *folder) appendEntries(entries []Entry, d *directory) []Entry {
	for _, file := range d.files {
		entries = append(entries, f.entryFor(f.role, file.relative, file))
	}
	for _, child := range d.children {
		entries = f.appendEntries(entries, child)
	}
	return entries
}

// diskFile is the Source of one file in a folder.
type diskFile struct {
	folder   *folder
	relative string
	content  watched[*entity.Entity]
}

func (d *diskFile) URI() string   { return "yaml_fs://" + d.folder.path + d.relative }
func (d *diskFile) Pos() diag.Pos { return diag.InFile(d.folder.name + d.relative) }

func (d *diskFile) Read() (*entity.Entity, *diag.Fault) {
	f := d.folder
	return d.content.read(f.path+d.relative, f.name+d.relative, f.MaxFileSize, f.parse)
}
