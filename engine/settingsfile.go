package engine

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/location"
	"ferroclass/engine/internal/spell"
	"ferroclass/engine/internal/store"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

const settingsFileName = "reclass-config.yml"

// FindSettingsFile returns the path of reclass-config.yml in the first of the
// folders that has one, or "". A link that leads nowhere counts as one, so that
// reading it fails instead of other settings applying unnoticed.
func FindSettingsFile(folders ...string) string {
	for _, folder := range folders {
		path := filepath.Join(folder, settingsFileName)
		_, err := os.Lstat(path)
		// Like reclass, pass over a folder that cannot be entered, as root's home is after su.
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.ENOTDIR) {
			return path
		}
	}
	return ""
}

// ReadFile applies the settings in a file. After an error the settings are as they were.
// An unknown key is ignored, with a warning if it looks like a misspelt setting.
func (s *Settings) ReadFile(path string) (warnings []Diagnostic, err error) {
	misspelt, fault := s.read(store.ReadFile(path, path, limit.DefaultFileSize))
	return diagnose(SeverityWarning, misspelt), asError(fault)
}

// read takes the result of reading the file.
func (s *Settings) read(file *diag.File, unread *diag.Fault) (misspelt []*diag.Fault, fault *diag.Fault) {
	if unread != nil {
		unread.Kind, unread.Notes = diag.UnreadableSettings, nil
		return nil, unread
	}
	top, fault := yamlread.Read(file, &yamlread.Options{})
	switch {
	case fault != nil:
		fault.Kind = diag.BadSettings
		return nil, fault
	case top.Kind() == value.Null:
		return nil, nil
	case top.Kind() != value.Map:
		return nil, diag.New(diag.BadSettings, top.Pos(), "the settings must be a map, not %s", top.Kind())
	}
	changed := *s
	for i, key := range top.Keys().List() {
		given := plainValue(top.Items()[i])
		if path, isText := given.(string); isText && key.Text() == "inventory_base_uri" {
			given = ExpandPath(path)
		}
		if fault := changed.set(key.Text(), given); fault != nil {
			fault.Pos = key.Pos()
			return nil, fault
		}
		if warning := misspeltSetting(key); warning != nil {
			misspelt = append(misspelt, warning)
		}
	}
	*s = changed
	return misspelt, nil
}

func misspeltSetting(key *value.Key) *diag.Fault {
	if _, known := settingFields()[key.Text()]; known {
		return nil
	}
	near, found := spell.Nearest(key.Text(), slices.Values(slices.Sorted(maps.Keys(settingFields()))))
	if !found {
		return nil
	}
	return diag.New(diag.BadSettings, key.Pos(), "ignored the unknown setting %s; did you mean %s?", key.Text(), near)
}

// ExpandPath expands a leading ~ and each $VAR or ${VAR}, as [Settings.ReadFile] does in inventory_base_uri.
func ExpandPath(path string) string { return location.ExpandPath(path, os.LookupEnv) }
