package discover

import (
	"cmp"
	"path/filepath"
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/value"
)

// Paths is how a cascade writes the path of a value.
var Paths = expr.Syntax{Delimiter: ":"}

// Source is a file, or a binding or stage in one, as one step of a cascade.
type Source struct {
	*File
	Release
	Layer      Layer
	Parameters *value.Value // a map, as written
	Reason     *value.Value // nil if it gives none
	Locks      []Lock
	Policy     redact.Policy

	Packages, Templates []Release

	needs  []*Source
	needed map[*File]bool // the files of needs and of their needs, once asked for
}

// Release is an id and a version: each a text, or nil.
type Release struct{ ID, Version *value.Value }

// Lock guards a path against all later sources.
type Lock struct {
	Path    []string
	Pos     diag.Pos
	Allowed []Layer
}

// DependsOn reports whether the source is part of a file, or needs it however indirectly.
func (s *Source) DependsOn(file *File) bool {
	if s.needed == nil {
		s.needed = map[*File]bool{}
		s.gatherNeeds(s.needed, map[*Source]bool{})
	}
	return s.needed[file]
}

func (s *Source) gatherNeeds(files map[*File]bool, seen map[*Source]bool) {
	files[s.File], seen[s] = true, true
	for _, need := range s.needs {
		if !seen[need] {
			need.gatherNeeds(files, seen)
		}
	}
}

// part is a whole file, or one binding or stage of it.
type part struct {
	file  *File
	inner *value.Value
}

// maps returns the maps that describe the part. The last one holds its parameters.
func (p part) maps() []*value.Value {
	switch {
	case p.inner != nil:
		return []*value.Value{p.inner}
	case p.file.overrides != nil:
		return []*value.Value{p.file.Document, p.file.overrides}
	}
	return []*value.Value{p.file.Document}
}

// newSource reads all but the dependencies of a part.
func (f *finder) newSource(p part, layer Layer) *Source {
	maps := p.maps()
	s := &Source{File: p.file, Release: f.release(p.file.Document), Layer: layer}
	s.Parameters = f.section(maps[len(maps)-1], "parameters")
	for _, m := range maps {
		if reason := f.text(m, "override_reason"); reason != nil && reason.Text() != "" {
			s.Reason = reason
		}
		s.Locks = append(s.Locks, f.locks(m)...)
		policy := f.section(m, "export_policy")
		s.Policy.Redact = append(s.Policy.Redact, f.paths(policy, "redact")...)
		s.Policy.Keep = append(s.Policy.Keep, f.paths(policy, "keep")...)
		s.Packages = append(s.Packages, f.releases(p.file, m, "packages")...)
		s.Templates = append(s.Templates, f.releases(p.file, m, "templates")...)
	}
	return s
}

func (f *finder) locks(m *value.Value) []Lock {
	var locks []Lock
	for _, e := range f.entries(m, "locked", "path") {
		lock := Lock{Path: Paths.SplitPath(e.name.Text()).Texts(), Pos: e.name.Pos()}
		for _, name := range f.ids(e.written, "allow_override") {
			lock.Allowed = append(lock.Allowed, f.layerNamed(name.Text(), name.Pos()))
		}
		locks = append(locks, lock)
	}
	return locks
}

func (f *finder) paths(m *value.Value, list string) [][]string {
	var paths [][]string
	for _, e := range f.entries(m, list, "path") {
		paths = append(paths, Paths.SplitPath(e.name.Text()).Texts())
	}
	return paths
}

func (f *finder) release(m *value.Value) Release {
	return Release{f.text(m, "id"), f.text(m, "version")}
}

// releases reads a list of packages or templates. The file at an entry's path supplies what the entry lacks.
func (f *finder) releases(file *File, m *value.Value, key string) []Release {
	list := field(m, key)
	if list == nil || list.Kind() != value.List {
		return nil
	}
	releases := make([]Release, len(list.Items()))
	for i, written := range list.Items() {
		own := Release{nameOf(written, "id"), f.text(written, "version")}
		if name := f.text(written, "path"); name != nil {
			path := locate(filepath.Dir(file.Path), name.Text())
			if f.demand(path, name.Pos(), "the file "+shown(name.Text())) && isSource(path) && (own.ID == nil || own.Version == nil) {
				filed := f.release(f.read(path).document())
				own = Release{cmp.Or(own.ID, filed.ID), cmp.Or(own.Version, filed.Version)}
			}
		}
		releases[i] = own
	}
	return slices.DeleteFunc(releases, func(r Release) bool { return r == Release{} })
}
