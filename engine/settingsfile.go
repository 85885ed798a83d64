package engine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/location"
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
func (s *Settings) ReadFile(path string) error {
	return asError(s.read(store.ReadFile(path, path, limit.DefaultFileSize)))
}

// read takes the result of reading the file.
func (s *Settings) read(file *diag.File, unread *diag.Fault) *diag.Fault {
	if unread != nil {
		unread.Kind, unread.Notes = diag.UnreadableSettings, nil
		return unread
	}
	top, fault := yamlread.Read(file, &yamlread.Options{})
	switch {
	case fault != nil:
		fault.Kind = diag.BadSettings
		return fault
	case top.Kind() == value.Null:
		return nil
	case top.Kind() != value.Map:
		return diag.New(diag.BadSettings, top.Pos(), "the settings must be a map, not %s", top.Kind())
	}
	changed := *s
	for i, key := range top.Keys().List() {
		given := plainValue(top.Items()[i])
		if path, isText := given.(string); isText && key.Text() == "inventory_base_uri" {
			given = ExpandPath(path)
		}
		if fault := changed.set(key.Text(), given); fault != nil {
			fault.Pos = key.Pos()
			return fault
		}
	}
	*s = changed
	return nil
}

// ExpandPath expands a leading ~ and each $VAR or ${VAR}, as [Settings.ReadFile] does in inventory_base_uri.
func ExpandPath(path string) string { return location.ExpandPath(path, os.LookupEnv) }
