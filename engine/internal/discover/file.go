package discover

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/jsonread"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/store"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

// File is a YAML or JSON file that holds a map.
type File struct {
	Path     string // relative to the working directory
	Document *value.Value
	SHA256   string

	fault     *diag.Fault
	overrides *value.Value // in the project's local file, the map that holds its parameters
	platforms []string     // the ids under which it was found as a platform contract
}

// document takes an absent file as an empty one.
func (file *File) document() *value.Value {
	if file == nil {
		return value.EmptyMap
	}
	return file.Document
}

// locate returns the path of a name that is relative to a folder. The result
// is relative to the working directory, and .. after a link goes where the system takes it.
func locate(folder, name string) string {
	path := name
	if !filepath.IsAbs(name) {
		path = folder + "/" + name
	}
	if !filepath.IsAbs(path) && !strings.Contains(path, "..") {
		return filepath.Clean(path)
	}
	above, base := filepath.Split(path)
	if resolved, err := filepath.EvalSymlinks(above); err == nil {
		path = filepath.Join(resolved, base)
	}
	if relative, err := filepath.Rel(workingDirectory(), path); err == nil && filepath.IsAbs(path) {
		return relative
	}
	return filepath.Clean(path)
}

// workingDirectory is free of links, which os.Getwd is not. It is empty if the folder is gone.
func workingDirectory() string {
	folder, _ := syscall.Getwd()
	return folder
}

// realPath is the same for each path to one file.
func realPath(path string) string {
	resolved, _ := filepath.EvalSymlinks(filepath.Join(workingDirectory(), path))
	return cmp.Or(resolved, path)
}

// exists counts a broken link, or a file that may not be seen, so that reading it says what is wrong.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR)
}

func isSource(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
}

// named reads a file that must exist. What names it for a message.
func (f *finder) named(path string, pos diag.Pos, what string) *File {
	switch {
	case !isSource(path):
		f.fail(pos, "%s is no source: a source is a .yaml, .yml or .json file", what)
	case f.demand(path, pos, what):
		return f.read(path)
	}
	return nil
}

// demand reports whether a path exists, and fails if it does not.
func (f *finder) demand(path string, pos diag.Pos, what string) bool {
	if exists(path) {
		return true
	}
	fault := f.fail(pos, "cannot find %s", what)
	if !strings.HasSuffix(what, " "+path) && !strings.Contains(what, "://") { // the path would show a URL's password
		fault.Note(diag.Pos{}, "there is no %s", diag.Clip(path))
	}
	return false
}

// beside reads the file whose name another file holds.
func (f *finder) beside(naming *File, name *value.Value) *File {
	return f.named(locate(filepath.Dir(naming.Path), name.Text()), name.Pos(), "the file "+shown(name.Text()))
}

// optional returns nil for a file that does not exist.
func (f *finder) optional(path string) *File {
	if !exists(path) {
		return nil
	}
	return f.read(path)
}

func (f *finder) read(path string) *File {
	if f.fault != nil {
		return nil
	}
	file, isNew := f.fileAt(path)
	if isNew {
		file.read(f.MaxFileSize)
	}
	if f.fault = file.fault; f.fault != nil {
		return nil
	}
	return file
}

// readAhead parses files on all cores. A fault waits until its file is asked for.
func (f *finder) readAhead(paths []string) {
	var unread []*File
	for _, path := range paths {
		if f.fault == nil && isSource(path) {
			if file, isNew := f.fileAt(path); isNew {
				unread = append(unread, file)
			}
		}
	}
	parallel.Each(len(unread), func(i int) { unread[i].read(f.MaxFileSize) })
}

func (f *finder) fileAt(path string) (file *File, isNew bool) {
	identity := realPath(path)
	if isNew = f.files[identity] == nil; isNew {
		f.files[identity] = &File{Path: path}
	}
	return f.files[identity], isNew
}

func (file *File) read(maxSize int64) {
	text, fault := store.ReadFile(file.Path, file.Path, maxSize)
	file.fault = fault
	if fault != nil {
		return
	}
	sum := sha256.Sum256(text.Saved)
	file.SHA256, text.IsPrivate = hex.EncodeToString(sum[:]), true
	if strings.EqualFold(filepath.Ext(file.Path), ".json") {
		file.Document, file.fault = jsonread.Read(text)
	} else {
		file.Document, file.fault = yamlread.Read(text, &yamlread.Options{})
	}
	switch {
	case file.fault != nil:
	case file.Document.Kind() == value.Null:
		file.Document = value.EmptyMap
	case file.Document.Kind() != value.Map:
		file.fault = diag.New(diag.BadSource, file.Document.Pos(), "the top level must be a map, not %s", file.Document.Kind())
	}
}
