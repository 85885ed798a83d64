package engine

import (
	"cmp"

	"ferroclass/engine/internal/cascade"
	"ferroclass/engine/internal/discover"
	"ferroclass/engine/internal/display"
	"ferroclass/engine/internal/explain"
	"ferroclass/engine/internal/limit"
)

// CascadeOptions say what a cascade is made of, as docs/cascade.md describes.
// Paths are relative to the working directory.
type CascadeOptions struct {
	Project   string // its folder; by default the working directory, unless there are Layers
	Workplace string // its folder; by default the one that the project names
	Task      string // the id of one of the project's assignments
	Layers    []LayerFile

	AllowOverride []string // paths whose locks may be passed
	Strict        bool     // a warning is an error
	Export        bool     // redact the resolved parameters too
	MaxFileSize   int64    // as the setting max_file_size; zero for its default
}

// LayerFile adds a file to one of the [CascadeLayers].
type LayerFile struct{ Layer, File string }

// CascadeLayers returns the names of the layers, least specific first.
func CascadeLayers() []string { return discover.LayerNames() }

// Cascade composes parameters from fixed layers of files. Its warnings are the
// conflicts of that class, and its error lists every blocking one.
func Cascade(options CascadeOptions) (*Data, error) {
	c, err := options.open()
	if err != nil {
		return nil, err
	}
	result, faults := c.Result(options.Export)
	if faults != nil {
		return nil, asError(faults...)
	}
	return &Data{value: result, warnings: c.Warnings()}, nil
}

// ExplainCascade returns the writes that gave one path of a cascade its value. It shows no secret.
func ExplainCascade(options CascadeOptions, path string) (*CascadeHistory, error) {
	c, err := options.open()
	if err != nil {
		return nil, err
	}
	record, faults := c.Explain(path)
	if faults != nil {
		return nil, asError(faults...)
	}
	return &CascadeHistory{record, &Data{value: record.Data(), warnings: c.Warnings()}}, nil
}

// CascadeHistory says why a path of a cascade has its value.
type CascadeHistory struct {
	record *explain.Record
	data   *Data
}

// Text shows the value, and then each write.
func (h *CascadeHistory) Text(style Style) string { return h.record.Text(display.Style(style)) }

// Data returns the same as data.
func (h *CascadeHistory) Data() *Data { return h.data }

func (o *CascadeOptions) open() (*cascade.Cascade, error) {
	request := discover.Request{
		Project: o.Project, Workplace: o.Workplace, Task: o.Task, MaxFileSize: cmp.Or(o.MaxFileSize, limit.DefaultFileSize),
	}
	for _, file := range o.Layers {
		request.Files = append(request.Files, discover.LayerFile(file))
	}
	found, fault := discover.Find(request)
	if fault != nil {
		return nil, asError(fault)
	}
	return cascade.New(found, cascade.Options{AllowOverride: o.AllowOverride, Strict: o.Strict}), nil
}
