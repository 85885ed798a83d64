package store

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/git"
	"ferroclass/engine/internal/spell"
)

// Branch is the place of a folder in a branch of a git repository.
type Branch struct {
	git.Remote
	Name string
	Root string // the folder; empty for the whole repository
}

// ByEnvironment is the name that stands for the branch named as the node's environment.
const ByEnvironment = "__env__"

func (b Branch) open(role Role, options *Options) shelf {
	return &branches{Options: options, Branch: b, role: role}
}

// fetches lets one scan fetch each repository once.
type fetches struct{ byRemote sync.Map }

func (f *fetches) commits(remote git.Remote) (map[string]string, error) {
	fetch, _ := f.byRemote.LoadOrStore(remote, sync.OnceValues(remote.Fetch))
	return fetch.(func() (map[string]string, error))()
}

// branches is one folder of a repository, in each branch that is asked for.
type branches struct {
	*Options
	Branch
	role Role

	mutex  sync.Mutex
	recent []listedBranch // the most recently used first
}

// warmBranches bounds the memory that minions can fill by asking for one environment after another.
const warmBranches = 32

type listedBranch struct {
	name, commit string
	catalog      *Catalog
}

func (b *branches) look(fetched *fetches) (byEnvironment, *diag.Fault) {
	commits, err := fetched.commits(b.Remote)
	if err != nil {
		return nil, GitFault(err, "cannot fetch "+b.Address.String())
	}
	var listings sync.Map // a request keeps what it has seen, whatever later ones push out of recent
	return func(environment string) (*Catalog, *diag.Fault) {
		name := b.Name
		if name == ByEnvironment && b.role == Class {
			name = environment
		}
		if commits[name] == "" {
			return nil, b.missing(name, commits)
		}
		list, _ := listings.LoadOrStore(name, sync.OnceValues(func() (*Catalog, *diag.Fault) { return b.catalog(name, commits[name]) }))
		return list.(func() (*Catalog, *diag.Fault))()
	}, nil
}

func (b *branches) missing(name string, commits map[string]string) *diag.Fault {
	fault := diag.New(diag.Unreadable, diag.Pos{}, "branch %q not found in %s", diag.Clip(name), b.Address)
	if name != b.Name {
		fault.Note(diag.Pos{}, "classes come from the branch that is named as the environment, unless classes_uri has a branch")
	}
	fault.Suggest = func() (diag.Note, bool) {
		return diag.DidYouMean(spell.Nearest(name, slices.Values(slices.Sorted(maps.Keys(commits)))))
	}
	return fault
}

func (b *branches) catalog(name, commit string) (*Catalog, *diag.Fault) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	known := listedBranch{name: name}
	if at := slices.IndexFunc(b.recent, func(l listedBranch) bool { return l.name == name }); at >= 0 {
		known = b.recent[at]
		b.recent = slices.Delete(b.recent, at, at+1)
	}
	if known.commit != commit {
		catalog, fault := b.list(name, commit, known.catalog)
		if fault != nil {
			return nil, fault
		}
		known.commit, known.catalog = commit, catalog
	}
	b.recent = slices.Insert(b.recent[:min(len(b.recent), warmBranches-1)], 0, known)
	return known.catalog, nil
}

func (b *branches) list(name, commit string, before *Catalog) (*Catalog, *diag.Fault) {
	tree := b.Tree(commit)
	defer tree.Close()
	root := strings.TrimLeft(path.Clean("/"+b.Root)+"/", "/")
	f := &folder{Options: b.Options, role: b.role, path: "/" + root, name: name + ":" + root}
	entries, fault := f.entriesIn(tree, "git_fs://"+b.Address.String()+" "+name+" "+root, before)
	if fault != nil {
		return nil, fault.Note(diag.Pos{}, "in the repository %s", b.Address)
	}
	if b.role == Node { // as in reclass, the root is part of a node's path
		for i, entry := range entries {
			entries[i] = b.entryFor(Node, root+entry.Source.(*blob).relative, entry.Source)
			entries[i].Path = strings.TrimPrefix(entries[i].Path, "./")
		}
	}
	if before != nil && slices.Equal(entries, before.Entries) {
		return before, nil
	}
	return newCatalog(b.role, entries)
}

// GitFault reports a failure of git, whose further lines become notes.
func GitFault(err error, doing string) *diag.Fault {
	lines := strings.FieldsFunc(err.Error(), func(char rune) bool { return char == '\n' || char == '\r' })
	fault := diag.New(diag.Unreadable, diag.Pos{}, "%s: %s", doing, lines[0])
	for _, line := range lines[1:] {
		fault.Note(diag.Pos{}, "%s", strings.TrimPrefix(line, "fatal: "))
	}
	fault.Notes = diag.Abridge(fault.Notes)
	return fault
}
