package engine

import (
	"cmp"
	"path/filepath"
	"reflect"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/diff"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/location"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/store"
)

// diffOpener gives each side of a diff that is an inventory its own settings, and opens it.
type diffOpener struct {
	pair     *diff.Pair
	options  *DiffOptions
	settings Settings // checked and anchored
}

func (o *diffOpener) open() *diag.Fault {
	defer o.pair.Close()
	if fault := o.pair.Locate(); fault != nil {
		return fault
	}
	sides := o.pair.Sides()
	setups := make([]*setup, len(sides)) // nil for saved nodes
	for i, side := range sides {
		if side.IsSaved() {
			continue
		}
		var fault *diag.Fault
		if setups[i], fault = o.setupOf(side); fault != nil {
			return side.Blame(fault)
		}
		side.Syntax = setups[i].inherit.Resolve.Syntax
	}
	if before, after := setups[0], setups[1]; before != nil && after != nil {
		if fault := checkBranchesDiffer(&before.settings, &after.settings); fault != nil {
			return fault
		}
		shareParses(before, after)
	}
	faults := make([]*diag.Fault, len(sides))
	parallel.Each(len(sides), func(i int) { faults[i] = sides[i].Blame(loadSide(sides[i], setups[i])) })
	return cmp.Or(faults...)
}

func (o *diffOpener) setupOf(side *diff.Side) (*setup, *diag.Fault) {
	settings := o.settings
	if o.options.SettingsFolders != nil {
		settings = DefaultSettings()
		settings.Environ = o.settings.Environ
	}
	settings.InventoryBaseURI = "" // to tell whether the file sets it
	if fault := o.readSettingsFile(side, &settings); fault != nil {
		return nil, fault
	}
	declared := settings.InventoryBaseURI
	if fault := settings.setAll(o.options.Flags); fault != nil {
		return nil, fault
	}
	settings.InventoryBaseURI = side.Root
	move := func(path string) string { return o.pair.MoveTo(side.Root, path, declared) }
	settings.NodesURI, settings.ClassesURI = move(settings.NodesURI), move(settings.ClassesURI)
	settings.nodesMap, settings.classesMap = settings.nodesMap.WithFolders(move), settings.classesMap.WithFolders(move)
	return newSetup(settings, side.Revision)
}

// readSettingsFile takes the file as it was then, if the side is a revision.
func (o *diffOpener) readSettingsFile(side *diff.Side, settings *Settings) *diag.Fault {
	read, has := store.ReadFile, func(path string) bool { return FindSettingsFile(filepath.Dir(path)) != "" }
	if side.Revision != nil {
		read, has = side.Revision.ReadFile, side.Revision.Has
	}
	for _, folder := range append([]string{side.Root}, o.options.SettingsFolders...) {
		if path, _ := filepath.Abs(filepath.Join(folder, settingsFileName)); has(path) {
			_, fault := settings.read(read(path, path, limit.DefaultFileSize))
			return fault
		}
	}
	return nil
}

func checkBranchesDiffer(a, b *Settings) *diag.Fault {
	if a.storage() == location.Git && b.storage() == location.Git &&
		reflect.DeepEqual(a.nodesMap, b.nodesMap) && reflect.DeepEqual(a.classesMap, b.classesMap) {
		return diag.New(diag.BadSettings, diag.Pos{}, "with storage_type yaml_git both sides would read the same branches").
			Note(diag.Pos{}, "compare with saved JSON, or run diff in a checkout with yaml_fs")
	}
	return nil
}

// shareParses lets two inventories that are read alike parse each common file once.
// Their values are then shared, and quick to compare.
func shareParses(before, after *setup) {
	a, b := before.settings, after.settings
	a.InventoryBaseURI, a.NodesURI, a.ClassesURI = b.InventoryBaseURI, b.NodesURI, b.ClassesURI
	if reflect.DeepEqual(a, b) {
		after.storing.Parses = &store.Parses{}
		before.storing.Parses, before.storing.Reader, before.inherit = after.storing.Parses, after.storing.Reader, after.inherit
	}
}

func loadSide(side *diff.Side, s *setup) *diag.Fault {
	if side.IsSaved() {
		return nil
	}
	inventory, fault := s.open()
	if fault == nil {
		side.Load(inventory.run)
	}
	return fault
}
