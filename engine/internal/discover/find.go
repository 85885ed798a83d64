// Package discover finds the sources of a cascade, reads them, and puts them in merge order.
package discover

import (
	"cmp"
	"path/filepath"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// Request says where to look. Paths are relative to the working directory.
type Request struct {
	Project, Workplace, Task string
	Files                    []LayerFile
	MaxFileSize              int64
}

// LayerFile adds a file to a layer.
type LayerFile struct{ Layer, File string }

// Found is all that a cascade is made of.
type Found struct {
	Sources  []*Source               // in merge order
	Blocking []*diag.Fault           // cycles, and versions that differ
	NotFound [layerCount]*diag.Fault // the process or stage that a task names in vain
}

// The kinds of conflict that are found before anything is merged.
var (
	cycle    = diag.NewCascadeKind("cycle")
	version  = diag.NewCascadeKind("version")
	notFound = diag.NewCascadeKind("not-found")
)

// finder is the state of one search. After a fault its methods go on with
// empty values, so only Find has to look at it.
type finder struct {
	Request
	fault *diag.Fault

	files     map[string]*File // by real path
	workplace workplace
	roots     [layerCount][]part
	found     Found
}

// Find returns the sources, or the first fault that it meets.
func Find(request Request) (*Found, *diag.Fault) {
	f := &finder{Request: request, files: map[string]*File{}}
	f.workplace.registries = map[string]map[string]registration{}
	layers, paths := make([]Layer, len(f.Files)), make([]string, len(f.Files))
	for i, given := range f.Files {
		layers[i], paths[i] = f.layerNamed(given.Layer, diag.Pos{}), locate(".", given.File)
	}
	f.discover()
	f.readAhead(paths)
	for i, path := range paths {
		f.add(layers[i], f.named(path, diag.Pos{}, "the file "+shown(f.Files[i].File)))
	}
	f.load()
	return &f.found, f.fault
}

// fail notes a fault, unless there is an earlier one, and returns it for further notes.
func (f *finder) fail(pos diag.Pos, format string, args ...any) *diag.Fault {
	fault := diag.New(diag.BadSource, pos, format, args...)
	f.fault = cmp.Or(f.fault, fault)
	return fault
}

func (f *finder) add(layer Layer, file *File) {
	if file != nil {
		f.roots[layer] = append(f.roots[layer], part{file: file})
	}
}

// discover fills the layers that have default files.
func (f *finder) discover() {
	folder := locate(cmp.Or(f.Project, "."), ".pf")
	manifest := f.manifest(folder)
	if manifest == nil {
		f.openWorkplace(value.EmptyMap)
		return
	}
	local := f.optional(filepath.Join(folder, "process-forge.local.yaml"))
	f.openWorkplace(local.document())
	for _, id := range f.ids(manifest.Document, "specializations") {
		f.add(Specialization, f.specialization(folder, id))
	}
	for _, id := range f.ids(manifest.Document, "platform_contracts") {
		f.add(Platform, f.platform(id))
	}
	f.add(Project, manifest)
	if local != nil {
		local.overrides = f.section(local.Document, "overrides")
	}
	f.add(Project, local)
	f.add(Project, f.optional(filepath.Join(folder, "parameters.yaml")))
	f.add(Project, f.optional(filepath.Join(folder, "parameters.local.yaml")))
	if f.Task != "" {
		f.task(folder, manifest)
	}
}

// manifest returns nil if the cascade has no project.
func (f *finder) manifest(folder string) *File {
	path := filepath.Join(folder, "process-forge.yaml")
	switch {
	case f.Project == "" && len(f.Files) > 0:
		if f.Task != "" {
			f.fail(diag.Pos{}, "the task %s needs a project; name its folder with --project", shown(f.Task))
		}
		return nil
	case f.Project == "" && f.Workplace != "" && f.Task == "":
		return f.optional(path)
	}
	return f.named(path, diag.Pos{}, "the project's manifest")
}
