package cli

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"ferroclass/engine"
)

// Settings returns the defaults, changed by the settings file and then by the
// flags. For all nodes, --environment is one of these; for one it acts in Node.
func (s *Session) Settings(forAllNodes bool) (engine.Settings, error) {
	settings := engine.DefaultSettings()
	usualBase := settings.InventoryBaseURI
	settings.InventoryBaseURI = "" // to tell whether the file sets it
	if file := engine.FindSettingsFile(s.SettingsFolders()...); file != "" {
		s.logf("reading the settings in %s", file)
		warnings, err := settings.ReadFile(file)
		if err != nil {
			return settings, err
		}
		if len(warnings) > 0 {
			s.warn(warnings)
		}
	}
	if err := settings.SetAll(s.Flags(forAllNodes)); err != nil {
		return settings, err
	}
	if base, isGiven := s.base(); isGiven {
		settings.InventoryBaseURI = base
	} else if settings.InventoryBaseURI == "" {
		settings.InventoryBaseURI = usualBase
		if s.IsAdapter && settings.HasInventoryIn(commandFolder()) {
			settings.InventoryBaseURI = commandFolder()
		}
	}
	return settings, nil
}

// Preset gives a setting a value that only a flag can change.
func (s *Session) Preset(setting string, given any) { s.flagged[setting] = given }

// Flags returns the settings that the command line gives, by name.
func (s *Session) Flags(forAllNodes bool) map[string]any {
	flags := maps.Clone(s.flagged)
	if name, isGiven := s.Environment(); isGiven && forAllNodes {
		flags["default_environment"] = name
	}
	return flags
}

func (s *Session) base() (folder string, isGiven bool) {
	folder, isGiven = s.flagged["inventory_base_uri"].(string)
	return engine.ExpandPath(folder), isGiven
}

// SettingsFolders returns where the settings file is sought, in order.
func (s *Session) SettingsFolders() []string {
	base, _ := s.base()
	folders := []string{".", base}
	if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, filepath.Join(home, ".config", "reclass"), home)
	}
	return append(folders, "/etc/reclass", commandFolder())
}

// commandFolder does not resolve links: Ansible runs a link that lies beside the inventory.
func commandFolder() string {
	path := os.Args[0]
	if !strings.Contains(path, "/") {
		path, _ = exec.LookPath(path) // "" if it is not found, which is the working directory
	}
	return filepath.Dir(path)
}
