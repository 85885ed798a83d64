package discover

import (
	"io/fs"
	"os"
	"path/filepath"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// task adds an assignment, and the process and stage that it names.
func (f *finder) task(project string, manifest *File) {
	assignment := f.named(locate(project, "assignments/"+f.Task+".yaml"), diag.Pos{}, "the task "+shown(f.Task))
	f.add(Task, assignment)
	processID, stageID := f.id(assignment.document(), "process"), f.id(assignment.document(), "stage")
	var process *File
	if processID != nil {
		if process = f.process(project, manifest, processID); process == nil {
			f.missing(Process, processID, "cannot find the process %s", shown(processID.Text()))
			return
		}
		f.add(Process, process)
	}
	if stageID == nil {
		return
	}
	switch stage := f.withID(process.document(), "stages", stageID); {
	case stage != nil:
		f.roots[Stage] = append(f.roots[Stage], part{process, stage})
	case process == nil:
		f.missing(Stage, stageID, "cannot find the stage %s: the task names no process", shown(stageID.Text()))
	default:
		f.missing(Stage, stageID, "cannot find the stage %s in %s", shown(stageID.Text()), process.Path)
	}
}

// id reads a member that is ID or {id: ID}, if it is there.
func (f *finder) id(m *value.Value, key string) *value.Value {
	if member := field(m, key); member != nil && member.Kind() == value.Map {
		if id := f.text(member, "id"); id != nil {
			return id
		}
	}
	return f.text(m, key)
}

func (f *finder) missing(layer Layer, id *value.Value, format string, args ...any) {
	f.found.NotFound[layer] = diag.New(notFound, id.Pos(), format, args...)
}

// process returns nil if there is no file of that id.
func (f *finder) process(project string, manifest *File, id *value.Value) *File {
	if entry := f.withID(manifest.Document, "processes", id); entry != nil {
		if name := f.text(entry, "path"); name != nil {
			if !exists(locate(project, name.Text())) {
				return nil
			}
			return f.beside(manifest, name)
		}
	}
	folder := filepath.Join(project, "processes")
	if !exists(folder) {
		return nil
	}
	var found *File
	err := fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() != id.Text()+".yaml" {
			return err
		}
		found = f.read(filepath.Join(folder, path))
		return fs.SkipAll
	})
	if err != nil {
		f.fail(diag.InFile(folder), "cannot search for the process %s: %v", shown(id.Text()), err)
	}
	return found
}
