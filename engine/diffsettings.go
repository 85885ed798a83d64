package engine

import (
	"path/filepath"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/store"
)

// configure gives an inventory side its settings.
func (o *opener) configure(s *side) *diag.Fault {
	if s.root == "" {
		return nil
	}
	settings := *o.settings
	if o.SettingsFolders != nil {
		settings = DefaultSettings()
	}
	settings.InventoryBaseURI, settings.Environ = "", o.settings.Environ
	if fault := o.readSettingsFile(s, &settings); fault != nil {
		return fault
	}
	declared := settings.InventoryBaseURI
	if fault := settings.setAll(o.Flags); fault != nil {
		return fault
	}
	settings.InventoryBaseURI = s.root
	move := func(path string) string { return o.moveTo(s.root, path, declared) }
	settings.NodesURI, settings.ClassesURI = move(settings.NodesURI), move(settings.ClassesURI)
	settings.nodesMap, settings.classesMap = settings.nodesMap.WithFolders(move), settings.classesMap.WithFolders(move)
	var fault *diag.Fault
	s.setup, fault = newSetup(settings, s.revision)
	return fault
}

// readSettingsFile looks through the side's own eyes, so a revision finds the file as it was then.
func (o *opener) readSettingsFile(s *side, settings *Settings) *diag.Fault {
	read, has := store.ReadFile, func(path string) bool { return FindSettingsFile(filepath.Dir(path)) != "" }
	if s.revision != nil {
		read, has = s.revision.ReadFile, s.revision.Has
	}
	for _, folder := range append([]string{s.root}, o.SettingsFolders...) {
		if path, _ := filepath.Abs(filepath.Join(folder, settingsFileName)); has(path) {
			return settings.read(read(path, path, limit.DefaultFileSize))
		}
	}
	return nil
}

// moveTo takes an absolute path along to a side's root, if it lies in some other
// place of the inventory. Otherwise a copy would read the files of its original.
func (o *opener) moveTo(root, path, declaredRoot string) string {
	if !filepath.IsAbs(path) {
		return path
	}
	path = filepath.Clean(path)
	home := ""
	for _, candidate := range []string{root, o.sides[oldSide].root, o.sides[newSide].root, o.settings.InventoryBaseURI, declaredRoot} {
		if candidate = filepath.Clean(candidate); filepath.IsAbs(candidate) && store.IsWithin(path, candidate) && len(candidate) > len(home) {
			home = candidate
		}
	}
	if home == "" && root != o.settings.InventoryBaseURI {
		if workTree, err := o.workTree(); err == nil && store.IsWithin(path, workTree.Top) && !store.IsWithin(root, workTree.Top) {
			home = o.settings.InventoryBaseURI
		}
	}
	if inside, err := filepath.Rel(home, path); err == nil {
		return filepath.Join(root, inside)
	}
	return path
}
