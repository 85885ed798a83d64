package git

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Remote is a repository, and the place of our bare clone of it. All paths are absolute.
type Remote struct {
	Address                 Address
	CacheFolder, LockFolder string
	WorkingFolder           string // where a relative address starts
	KeyFile, PassPhrase     string // for SSH; empty for the user's own settings
	Environ                 Environ
}

const lockWait = 120 * time.Second

func (r *Remote) clone() string { return filepath.Join(r.CacheFolder, r.Address.fileName()) }

func (r *Remote) lockFile() string {
	if r.LockFolder == r.CacheFolder {
		return r.clone() + ".lock"
	}
	return filepath.Join(r.LockFolder, r.Address.fileName())
}

// Fetch brings the clone up to date, and returns the commit of each branch.
// Callers look a name up there, so git never gets one.
func (r *Remote) Fetch() (commits map[string]string, err error) {
	unlock, err := lock(r.lockFile(), lockWait)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if _, err = os.Stat(filepath.Join(r.clone(), "HEAD")); err == nil {
		err = r.update()
	} else {
		err = r.create()
	}
	if err != nil {
		return nil, err
	}
	listing, err := r.Environ.command("", "--git-dir="+r.clone(), "for-each-ref", "--format=%(objectname) %(refname)", "refs/heads/").output()
	commits = map[string]string{}
	for line := range strings.Lines(listing) {
		commit, branch, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " refs/heads/")
		commits[branch] = commit
	}
	return commits, err
}

// create clones beside the final place, so that half a clone is never taken for one.
func (r *Remote) create() error {
	partials := r.clone() + ".partial"
	defer os.RemoveAll(partials) // with any that a killed process left
	if err := os.MkdirAll(partials, 0o700); err != nil {
		return err
	}
	partial, err := os.MkdirTemp(partials, "")
	if err != nil {
		return err
	}
	const forReclass = "remote.origin.fetch=+refs/heads/*:refs/remotes/origin/*" // which may share the clone
	err = r.contact("clone", "--quiet", "--bare", "--no-local", "--no-tags", "--template=", "--config", forReclass,
		"--", r.Address.argument, partial)
	if err != nil {
		return err
	}
	_ = os.Remove(r.clone()) // only an empty folder gives way; anything else fails the renaming
	return os.Rename(partial, r.clone())
}

func (r *Remote) update() error {
	if err := r.removeLeftovers(); err != nil {
		return err
	}
	// Without --update-shallow, git skips a branch of a shallow repository and still succeeds.
	return r.contact("--git-dir="+r.clone(), "fetch", "--quiet", "--prune", "--no-tags", "--no-recurse-submodules",
		"--update-shallow", "--", r.Address.argument, "+refs/heads/*:refs/heads/*")
}

// removeLeftovers deletes the locks and half packs of a git that was killed. Under our lock no other is at work.
func (r *Remote) removeLeftovers() error {
	clone := r.clone() + "/"
	return filepath.WalkDir(clone, func(path string, entry fs.DirEntry, err error) error {
		switch inside := strings.TrimPrefix(path, clone); {
		case err != nil:
			return err
		case entry.IsDir() && strings.HasPrefix(inside, "objects/") && len(entry.Name()) == 2: // loose objects
			return fs.SkipDir
		case strings.HasSuffix(inside, ".lock") || strings.HasPrefix(inside, "objects/pack/tmp_"):
			return os.Remove(path)
		}
		return nil
	})
}

// Tree returns the files of a fetched commit, with its top as /.
func (r *Remote) Tree(commit string) *Tree {
	t := &Tree{environ: r.Environ}
	t.root = t.add(&Entry{path: "/", mode: fs.ModeDir, id: commit, objects: t.objectsIn(r.clone())})
	return t
}
