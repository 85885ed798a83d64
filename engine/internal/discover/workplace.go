package discover

import (
	"cmp"
	"os"
	"path/filepath"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// workplace is the folder that projects share.
type workplace struct {
	folder     string                             // empty if there is none
	registries map[string]map[string]registration // by the registry's name, then by id
}

// registration is an entry of a registry.
type registration struct {
	path *value.Value
	ids  []string
}

// openWorkplace adds the workplace's sources, given the project's local file.
func (f *finder) openWorkplace(local *value.Value) {
	var manifest *File
	if f.Workplace != "" {
		f.workplace.folder = locate(".", f.Workplace)
		if info, err := os.Stat(f.workplace.folder); err != nil || !info.IsDir() {
			f.fail(diag.Pos{}, "the workplace %s is not a folder", shown(f.Workplace))
		}
		manifest = f.optional(filepath.Join(f.workplace.folder, "workplace.yaml"))
	} else if name := f.text(f.section(local, "workplace"), "manifest"); name != nil {
		path := locate(cmp.Or(f.Project, "."), name.Text())
		f.workplace.folder = filepath.Dir(path)
		manifest = f.named(path, name.Pos(), "the workplace's manifest "+shown(name.Text()))
	} else {
		return
	}
	f.add(Workplace, manifest)
	if name := f.text(f.section(manifest.document(), "registries"), "parameters"); name != nil {
		f.add(Workplace, f.beside(manifest, name))
	} else {
		f.add(Workplace, f.optional(filepath.Join(f.workplace.folder, "registries", "parameters.yaml")))
	}
}

// specialization prefers the project's own file to the workplace's.
func (f *finder) specialization(project string, id *value.Value) *File {
	name := "specializations/" + id.Text() + ".yaml"
	if own := locate(project, name); exists(own) {
		return f.read(own)
	}
	return f.shared("specialization", id, f.registry("specializations", "id")[id.Text()], name)
}

func (f *finder) platform(id *value.Value) *File {
	entry := f.registry("platforms", "id", "package_id")[id.Text()]
	file := f.shared("platform", id, entry, "platform-contracts/"+id.Text()+"/platform-contract.yaml")
	if file != nil {
		file.platforms = append(append(file.platforms, id.Text()), entry.ids...)
	}
	return file
}

// shared reads a file of the workplace: the one that is registered, or else the usual one.
func (f *finder) shared(kind string, id *value.Value, entry registration, usual string) *File {
	what := "the " + kind + " " + shown(id.Text())
	switch {
	case f.workplace.folder == "":
		f.fail(id.Pos(), "cannot find %s: there is no workplace", what).
			Note(diag.Pos{}, "name one with --workplace, or as workplace.manifest in .pf/process-forge.local.yaml")
		return nil
	case entry.path == nil:
		return f.named(locate(f.workplace.folder, usual), id.Pos(), what)
	}
	path := locate(f.workplace.folder, entry.path.Text())
	wasSound := f.fault == nil
	file := f.named(path, entry.path.Pos(), "the file "+shown(entry.path.Text()))
	if wasSound && f.fault != nil {
		f.fault.Note(id.Pos(), "%s is named", what)
	}
	return file
}

// registry returns the entries of one of the workplace's registries by each of their ids.
func (f *finder) registry(name string, idKeys ...string) map[string]registration {
	w := &f.workplace
	if w.folder == "" || w.registries[name] != nil {
		return w.registries[name]
	}
	byID := map[string]registration{}
	file := f.optional(filepath.Join(w.folder, "registries", name+".yaml"))
	for _, written := range f.list(file.document(), name) {
		entry := registration{path: f.text(written, "path")}
		for _, key := range idKeys {
			if id := f.text(written, key); id != nil {
				entry.ids = append(entry.ids, id.Text())
			}
		}
		for _, id := range entry.ids {
			if _, isTaken := byID[id]; !isTaken {
				byID[id] = entry
			}
		}
	}
	w.registries[name] = byID
	return byID
}
