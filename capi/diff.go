package main

import "ferroclass/engine"

type diffRequest struct {
	source
	Old         string `json:"old"`
	New         string `json:"new"`
	ShowSecrets bool   `json:"show_secrets"`
}

func init() {
	register("diff", func(r *diffRequest) (any, error) {
		settings, err := r.settings()
		if err != nil {
			return nil, err
		}
		difference, err := engine.Diff(settings, engine.DiffOptions{Old: r.Old, New: r.New, ShowSecrets: r.ShowSecrets})
		if err != nil {
			return nil, err
		}
		return difference.Data(), nil
	})
}
