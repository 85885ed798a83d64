package store

import (
	"path/filepath"
	"strings"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/parallel"
)

// folders is the storage type yaml_fs.
type folders struct{ nodes, classes *folder }

// NewFolders returns the store of two folders. All paths are absolute and clean.
func NewFolders(base, nodes, classes string, options *Options) (Store, *diag.Fault) {
	if isWithin(nodes, classes) || isWithin(classes, nodes) {
		return nil, diag.New(diag.BadSettings, diag.Pos{},
			"nodes_uri (%s) and classes_uri (%s) overlap: neither may be or lie inside the other", nodes, classes)
	}
	return folders{newFolder(Node, base, nodes, options), newFolder(Class, base, classes, options)}, nil
}

func isWithin(path, folder string) bool {
	return strings.HasPrefix(path+"/", strings.TrimSuffix(folder, "/")+"/")
}

func (f folders) Scan() (Snapshot, *diag.Fault) {
	var catalogs [2]*Catalog
	var faults [2]*diag.Fault
	parallel.Each(2, func(i int) { catalogs[i], faults[i] = []*folder{f.nodes, f.classes}[i].scan() })
	for _, fault := range faults {
		if fault != nil {
			return Snapshot{}, fault
		}
	}
	return fixedSnapshot(catalogs[0], catalogs[1]), nil
}

// folder is the nodes folder or the classes folder, with all below it.
type folder struct {
	*Options
	role       Role
	path, name string // with a final slash; name is for messages

	mutex   sync.Mutex
	top     directory
	catalog *Catalog // nil once the listing has changed
}

func newFolder(role Role, base, path string, options *Options) *folder {
	name := path
	if relative, err := filepath.Rel(base, path); err == nil && isWithin(path, base) {
		name = relative
	}
	return &folder{Options: options, role: role, path: path + "/", name: strings.TrimPrefix(name+"/", "./")}
}

func (f *folder) scan() (*Catalog, *diag.Fault) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	now, err := stat(f.path)
	if err != nil {
		return nil, unreadable(filepath.Clean(f.path), "folder of "+map[Role]string{Node: "nodes", Class: "classes"}[f.role], err)
	}
	if fault := f.refresh(&f.top, now, &visit{path: f.path, id: now.fileID, isEntrance: true}); fault != nil {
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
	return d.content.read(f.path+d.relative, f.name+d.relative, f.MaxFileSize, f.Reader.File)
}
