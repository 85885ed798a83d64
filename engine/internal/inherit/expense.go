package inherit

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
)

// expense is what a walk has cost so far. Each class is within the limits, but a node can list any number.
type expense struct {
	fileBytes, nameMemory int
	lastFile              *diag.File // all classes of a one-file inventory share it
}

// countFile adds a class's file.
func (w *walk) countFile(pos diag.Pos) *diag.Fault {
	if pos.File == w.lastFile {
		return nil
	}
	w.fileBytes, w.lastFile = w.fileBytes+len(pos.File.Text), pos.File
	most := limit.Scaled(limit.FilesPerNode, w.library.Resolve.MaxFileSize)
	if w.fileBytes <= most {
		return nil
	}
	return tooCostly(diag.InFile(pos.FileName()), "the classes of the node are together larger than the limit of %d MiB", most)
}

// countName adds the work on a class name with a reference, which merges all classes before it.
func (w *walk) countName(memory int, pos diag.Pos) *diag.Fault {
	most := limit.Scaled(limit.MemoryPerByte, w.library.Resolve.MaxFileSize)
	if w.nameMemory += memory; w.nameMemory <= most {
		return nil
	}
	return tooCostly(pos, "resolving the node's class names takes more than the limit of %d MiB", most)
}

func tooCostly(pos diag.Pos, format string, most int) *diag.Fault {
	fault := diag.New(diag.OverLimit, pos, format, most>>20).Note(diag.Pos{}, "the setting max_file_size raises the limit")
	fault.IsCostly = true
	return fault
}
