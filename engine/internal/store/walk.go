package store

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
)

// volume is what a walk needs of a file system: the disk, or a commit.
type volume interface {
	stat(path string) (stamp, error)
	list(path string) ([]dirEntry, error)
	// each runs jobs that use the volume, in parallel if it allows that.
	each(count int, job func(index int))
}

type dirEntry interface {
	Name() string
	Type() fs.FileMode
}

func asListing[E dirEntry](entries []E, err error) ([]dirEntry, error) {
	listing := make([]dirEntry, len(entries))
	for i, entry := range entries {
		listing[i] = entry
	}
	return listing, err
}

// directory is what the last scan found in one folder.
type directory struct {
	relative string // below the top, with a final slash
	trusted  stamp
	listing  []dirEntry // sorted by name
	hasLinks bool       // what a link leads to can change while its folder does not

	files    []*diskFile
	children []*directory
	isLink   bool
}

func (d *directory) count() int {
	count := len(d.files)
	for _, child := range d.children {
		count += child.count()
	}
	return count
}

// walk brings the listing up to date, a level at a time, and drops the catalog if it has changed.
// If the folder itself is missing, the message shows it as name.
func (f *folder) walk(name string) *diag.Fault {
	if _, err := f.volume.stat(f.path); err != nil {
		return f.missing(name, err)
	}
	var again repeats
	for level := []*visit{{directory: &f.top, path: f.path, isEntrance: true}}; len(level) > 0; {
		f.volume.each(len(level), func(i int) {
			if !again.areTooMany() {
				level[i].fault = f.refresh(level[i])
				again.note(level[i])
			}
		})
		if again.areTooMany() {
			return diag.New(diag.OverLimit, diag.InFile(filepath.Clean(f.name)),
				"links between folders repeat more than the limit of %d files and folders", limit.LinkedEntries)
		}
		var below []*visit
		for _, here := range level {
			if here.fault != nil {
				return here.fault
			}
			if here.changed {
				f.catalog = nil
			}
			for _, child := range here.children {
				below = append(below, &visit{
					directory: child, outer: here, path: f.path + child.relative, isEntrance: child.isLink,
					isLinked: child.isLink || here.isLinked,
				})
			}
		}
		level = below
	}
	return nil
}

// refresh brings one directory up to date.
func (f *folder) refresh(here *visit) *diag.Fault {
	now, err := f.volume.stat(here.path)
	if err != nil {
		return f.unreadable(here.relative, err)
	}
	here.id = now.fileID
	isStale := now != here.trusted
	if isStale {
		here.trusted = stamp{}
		if now.isSettled() {
			here.trusted = now
		}
		if here.listing, err = f.volume.list(here.path); err != nil {
			return f.unreadable(here.relative, err)
		}
	}
	if isStale || here.hasLinks {
		return f.sort(here.directory, here)
	}
	return nil
}

// missing is for the folder itself. Without its nodes, it is most likely not the inventory that was meant.
func (f *folder) missing(name string, err error) *diag.Fault {
	what, advice := "nodes", "name the inventory with -b or inventory_base_uri, or its nodes with -u or nodes_uri"
	if f.role == Class {
		what, advice = "classes", "create it, or name another with -c or classes_uri"
	}
	fault := unreadable(name, "folder of "+what, err)
	if _, isOnDisk := f.volume.(disk); isOnDisk && !errors.Is(err, fs.ErrPermission) {
		fault.Note(diag.Pos{}, "%s", advice)
	}
	return fault
}

func (f *folder) unreadable(relative string, err error) *diag.Fault {
	return unreadable(filepath.Clean(f.name+relative), "folder", err)
}

// sort divides a listing into files and folders, and keeps what is known of those that were there before.
func (f *folder) sort(d *directory, here *visit) *diag.Fault {
	files := make([]*diskFile, 0, len(d.listing))
	var children []*directory
	d.hasLinks = false
	for _, entry := range d.listing {
		name, isFolder, isLink := entry.Name(), entry.Type().IsDir(), entry.Type() == fs.ModeSymlink
		if isLink && (isInventoryFile(name) || isInventoryFolder(name)) {
			d.hasLinks = true
			target, err := f.volume.stat(here.path + name)
			if errors.Is(err, unix.EACCES) && !isInventoryFile(name) {
				return f.unreadable(d.relative+name, err)
			}
			if isFolder = err == nil && target.isFolder(); isFolder && here.isInside(target.fileID, f.volume) {
				continue
			}
		}
		if isFolder && isInventoryFolder(name) {
			child := d.child(d.relative + name)
			child.isLink = isLink
			children = append(children, child)
		} else if !isFolder && isInventoryFile(name) {
			files = append(files, d.file(f, d.relative+name))
		}
	}
	if !slices.Equal(files, d.files) || !slices.Equal(children, d.children) {
		d.files, d.children, here.changed = files, children, true
	}
	return nil
}

func (d *directory) file(f *folder, relative string) *diskFile {
	compare := func(file *diskFile, relative string) int { return strings.Compare(file.relative, relative) }
	if at, known := slices.BinarySearchFunc(d.files, relative, compare); known {
		return d.files[at]
	}
	return &diskFile{folder: f, relative: relative}
}

func (d *directory) child(relative string) *directory {
	compare := func(child *directory, relative string) int {
		return strings.Compare(strings.TrimSuffix(child.relative, "/"), relative)
	}
	if at, known := slices.BinarySearchFunc(d.children, relative, compare); known {
		return d.children[at]
	}
	return &directory{relative: relative + "/"}
}

// visit is a folder that the walk is in.
type visit struct {
	*directory
	changed bool
	fault   *diag.Fault

	outer      *visit
	path       string
	id         fileID
	isEntrance bool // the top or a link: its real parents are not the outer visits
	isLinked   bool // a link leads to it, or to a folder above it
	finding    sync.Once
	parents    []fileID // of an entrance, once they are needed
}

// isInside reports whether the folder is, or encloses, one that the walk is in.
func (v *visit) isInside(folder fileID, on volume) bool {
	for ; v != nil; v = v.outer {
		if v.isEntrance {
			v.finding.Do(func() { v.findParents(on) })
		}
		if v.id == folder || slices.Contains(v.parents, folder) {
			return true
		}
	}
	return false
}

func (v *visit) findParents(on volume) {
	v.parents = []fileID{v.id}
	for path := v.path + "../"; ; path += "../" {
		parent, err := on.stat(path)
		if err != nil || slices.Contains(v.parents, parent.fileID) {
			return
		}
		v.parents = append(v.parents, parent.fileID)
	}
}
