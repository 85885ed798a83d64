package discover

import (
	"slices"
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/spell"
)

// Layer is one of the fixed layers. A greater one is more specific.
type Layer int

// The layers.
const (
	Core Layer = iota
	Workplace
	Organization
	Direction
	Specialization
	Platform
	Toolchain
	Project
	Process
	Stage
	Task
	AgentProfile
	layerCount
)

var layerNames = [layerCount]string{
	"core", "workplace", "organization", "direction", "specialization", "platform",
	"toolchain", "project", "process", "stage", "task", "agent-profile",
}

func (l Layer) String() string { return layerNames[l] }

// LayerNames returns the name of each layer, least specific first.
func LayerNames() []string { return slices.Clone(layerNames[:]) }

func (f *finder) layerNamed(name string, pos diag.Pos) Layer {
	if index := slices.Index(layerNames[:], name); index >= 0 {
		return Layer(index)
	}
	fault := f.fail(pos, "there is no layer %q; the layers are %s", shown(name), strings.Join(layerNames[:], ", "))
	if near, found := spell.Nearest(name, slices.Values(layerNames[:])); found {
		fault.Note(diag.Pos{}, "did you mean %s?", near)
	}
	return Core
}
