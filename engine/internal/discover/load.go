package discover

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/value"
)

// loader is one pass over the graph of dependencies.
type loader struct {
	*finder
	platforms map[string]bool   // the ids of those that earlier passes loaded
	unbound   []string          // the other platforms that bindings name
	loaded    map[*File]*Source // nil while the file is on the trail
	trail     []step
}

// step is a file that is being loaded, and the place that asks for it.
type step struct {
	file *File
	pos  diag.Pos
}

// load puts the sources in merge order. A binding loads before the platforms
// and yet depends on which there are, so it takes a further pass.
func (f *finder) load() {
	platforms := map[string]bool{}
	for f.fault == nil {
		l := &loader{finder: f, platforms: platforms, loaded: map[*File]*Source{}}
		f.found.Sources, f.found.Blocking = nil, nil
		for layer, parts := range f.roots {
			for _, p := range parts {
				if p.inner == nil {
					l.file(p.file, Layer(layer), diag.Pos{})
				} else {
					l.source(p, Layer(layer))
				}
			}
		}
		for _, s := range f.found.Sources {
			for _, id := range s.platformIDs() {
				platforms[id] = true
			}
		}
		if !slices.ContainsFunc(l.unbound, func(id string) bool { return platforms[id] }) {
			break
		}
	}
	slices.SortStableFunc(f.found.Sources, func(a, b *Source) int { return cmp.Compare(a.Layer, b.Layer) })
}

func (s *Source) isPlatform() bool { return s.Layer == Platform || s.platforms != nil }

func (s *Source) platformIDs() []string {
	if s.isPlatform() && s.ID != nil {
		return append(slices.Clip(s.platforms), s.ID.Text())
	}
	return s.platforms
}

// file loads a file unless it is loaded. It returns nil for one that fails or is part of a cycle.
func (l *loader) file(file *File, layer Layer, pos diag.Pos) *Source {
	known, isStarted := l.loaded[file]
	if known != nil || l.fault != nil {
		return known
	}
	if isStarted {
		l.reportCycle(step{file, pos})
		return nil
	}
	if len(l.trail) > limit.ClassDepth {
		l.fault = diag.New(diag.OverLimit, pos, "files depend on files deeper than the limit of %d levels", limit.ClassDepth)
		return nil
	}
	l.loaded[file], l.trail = nil, append(l.trail, step{file, pos})
	s := l.source(part{file: file}, layer)
	l.loaded[file] = s
	if layer == Specialization {
		l.bindings(s)
	}
	l.trail = l.trail[:len(l.trail)-1]
	return s
}

// source loads a part after all that it depends on.
func (l *loader) source(p part, layer Layer) *Source {
	s := l.newSource(p, layer)
	if p.inner == nil && s.isPlatform() {
		required := l.ids(l.section(s.Document, "requires"), "platforms")
		for _, id := range append(l.ids(s.Document, "extends"), required...) {
			l.need(s, l.platform(id), id.Pos())
		}
	}
	for _, m := range p.maps() {
		l.dependencies(s, l.entries(m, "depends_on", "path"))
	}
	l.found.Sources = append(l.found.Sources, s)
	return s
}

func (l *loader) dependencies(s *Source, entries []entry) {
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = locate(filepath.Dir(s.Path), e.name.Text())
	}
	l.readAhead(paths)
	for _, e := range entries {
		file := l.beside(s.File, e.name)
		if wanted := l.text(e.written, "version"); wanted != nil && file != nil {
			l.checkVersion(file, wanted)
		}
		l.need(s, file, e.name.Pos())
	}
}

func (l *loader) need(s *Source, file *File, pos diag.Pos) {
	layer := s.Layer
	if _, isStarted := l.loaded[file]; !isStarted {
		if scope := l.text(file.document(), "scope"); scope != nil {
			layer = l.layerNamed(scope.Text(), scope.Pos())
		}
	}
	if needed := l.file(file, layer, pos); needed != nil {
		s.needs = append(s.needs, needed)
	}
}

func (l *loader) bindings(specialization *Source) {
	for _, binding := range l.list(specialization.Document, "platform_bindings") {
		if binding.Kind() != value.Map {
			l.fail(binding.Pos(), "an entry of platform_bindings must be a map, not %s", binding.Kind())
		}
		ids := l.ids(binding, "platforms")
		if slices.ContainsFunc(ids, func(id *value.Value) bool { return l.platforms[id.Text()] }) {
			s := l.source(part{specialization.File, binding}, Specialization)
			s.needs = append(s.needs, specialization)
			continue
		}
		for _, id := range ids {
			l.unbound = append(l.unbound, id.Text())
		}
	}
}

func (l *loader) checkVersion(file *File, wanted *value.Value) {
	has, pos := "no version", diag.Pos{}
	if own := l.text(file.Document, "version"); own != nil {
		if own.Text() == wanted.Text() {
			return
		}
		has, pos = "version "+shown(own.Text()), own.Pos()
	}
	fault := diag.New(version, wanted.Pos(), "version %s of %s is needed, but it has %s", shown(wanted.Text()), file.Path, has)
	if pos.File != nil {
		fault.Note(pos, "its version is set")
	}
	l.found.Blocking = append(l.found.Blocking, fault)
}

func (l *loader) reportCycle(closing step) {
	first := slices.IndexFunc(l.trail, func(s step) bool { return s.file == closing.file })
	names, notes := []string{closing.file.Path}, []diag.Note{}
	for _, s := range append(slices.Clone(l.trail[first+1:]), closing) {
		names = append(names, s.file.Path)
		notes = append(notes, diag.Note{Text: s.file.Path + " is needed", Pos: s.pos})
	}
	fault := diag.New(cycle, closing.pos, "cycle of dependencies: %s", diag.Clip(strings.Join(names, " > ")))
	fault.Notes = diag.Abridge(notes)
	l.found.Blocking = append(l.found.Blocking, fault)
}
