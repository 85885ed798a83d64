package diff

import (
	"os"

	"ferroclass/engine/internal/compare"
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/jsonread"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

// readSaved reads the output of --inventory. It may be a pipe, and far larger than max_file_size.
func readSaved(path string) (nodes *value.Value, fault *diag.Fault) {
	const hint = "a file must hold the output of --inventory --output json"
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, diag.New(diag.Unreadable, diag.Pos{}, "cannot %v", err)
	}
	top, fault := jsonread.ReadPython(yamlread.NewFile(path, text))
	if fault != nil {
		fault.Unquoted = true
		return nil, fault.Note(diag.Pos{}, hint)
	}
	if nodes = top.Get("nodes"); nodes == nil || nodes.Kind() != value.Map {
		return nil, diag.New(diag.BadSection, diag.InFile(path), "there is no map of nodes").Note(diag.Pos{}, hint)
	}
	views := make([]*value.Value, len(nodes.Items()))
	for i, node := range nodes.Items() {
		var sections []*value.Value
		for _, name := range compare.Sections {
			section := node.Get(name)
			if section == nil {
				return nil, diag.New(diag.BadSection, diag.InFile(path), "node %s has no %s",
					diag.Clip(nodes.Keys().List()[i].Text()), name).Note(diag.Pos{}, hint)
			}
			sections = append(sections, section)
		}
		views[i] = value.Record(sectionKeys, sections...)
	}
	return nodes.WithItems(views), nil
}
