package main

import "ferroclass/engine"

type cascadeRequest struct {
	Project       string             `json:"project"`
	Workplace     string             `json:"workplace"`
	Task          string             `json:"task"`
	Layers        []engine.LayerFile `json:"layers"`
	AllowOverride []string           `json:"allow_override"`
	Strict        bool               `json:"strict"`
	Export        bool               `json:"export"`
	MaxFileSize   int64              `json:"max_file_size"`
}

func init() {
	register("cascade", func(r *cascadeRequest) (any, error) { return engine.Cascade(engine.CascadeOptions(*r)) })
}
