package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/yamlread"
)

// fileID is the identity of a file or folder.
type fileID struct{ device, inode uint64 }

// stamp is what a stat says. If it is unchanged, and was settled when the file
// was read, then the content is unchanged too.
type stamp struct {
	fileID
	size              int64
	modified, changed int64
	mode              uint32
}

// settlingTime is longer than any file system's clock tick. Within one tick a
// file can be written twice and show the same times.
const settlingTime = 3 * time.Second

// isSettled needs a ctime. An mtime of zero, as archives and images have, does no harm beside one.
func (s stamp) isSettled() bool {
	return s.changed != 0 && max(s.modified, s.changed) < time.Now().Add(-settlingTime).UnixNano()
}

func (s stamp) isFolder() bool { return s.mode&unix.S_IFMT == unix.S_IFDIR }

// stat follows links.
func stat(path string) (stamp, error) {
	var info unix.Stat_t
	_, err := uninterrupted(func() (int, error) { return 0, unix.Stat(path, &info) })
	//nolint:unconvert // the fields' types differ between platforms
	return stamp{fileID{uint64(info.Dev), info.Ino}, info.Size, info.Mtim.Nano(), info.Ctim.Nano(), uint32(info.Mode)}, err
}

// disk is the volume that the system has.
type disk struct{}

func (disk) stat(path string) (stamp, error)      { return stat(path) }
func (disk) list(path string) ([]dirEntry, error) { return asListing(os.ReadDir(path)) }
func (disk) each(count int, job func(index int))  { parallel.Each(count, job) }

// uninterrupted repeats a system call that a signal cut short, as package os does.
func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if result, err := call(); !errors.Is(err, unix.EINTR) {
			return result, err
		}
	}
}

func unreadable(name, what string, err error) *diag.Fault {
	if wrapped, ok := errors.AsType[*fs.PathError](err); ok {
		err = wrapped.Err
	}
	return diag.New(diag.Unreadable, diag.InFile(name), "cannot read the %s: %v", what, err)
}

// ReadFile reads a regular file of at most maxSize bytes. Messages show it as name.
func ReadFile(path, name string, maxSize int64) (*diag.File, *diag.Fault) {
	now, err := stat(path)
	if err != nil {
		return nil, unreadable(name, "file", err)
	}
	return readStamped(path, name, now, maxSize)
}

// readStamped bypasses package os, whose bookkeeping costs more than reading a small file.
func readStamped(path, name string, now stamp, maxSize int64) (*diag.File, *diag.Fault) {
	if now.mode&unix.S_IFMT != unix.S_IFREG {
		return nil, diag.New(diag.OverLimit, diag.InFile(name), "not a regular file")
	}
	if now.size > maxSize {
		return nil, tooLarge(name, maxSize)
	}
	// O_NONBLOCK, in case a pipe has taken the file's place since the stat.
	fd, err := uninterrupted(func() (int, error) {
		return unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NONBLOCK|unix.O_NOCTTY, 0)
	})
	if err != nil {
		return nil, unreadable(name, "file", err)
	}
	defer unix.Close(fd)
	text := make([]byte, 0, now.size+1)
	for int64(len(text)) <= maxSize {
		text = slices.Grow(text, 1)
		count, err := uninterrupted(func() (int, error) { return unix.Read(fd, text[len(text):cap(text)]) })
		if err != nil {
			return nil, unreadable(name, "file", err)
		}
		if count == 0 {
			return yamlread.NewFile(name, text), nil
		}
		text = text[:len(text)+count]
	}
	return nil, tooLarge(name, maxSize)
}

func tooLarge(name string, maxSize int64) *diag.Fault {
	return diag.New(diag.OverLimit, diag.InFile(name), "the file is larger than the limit of %d bytes", maxSize).
		Note(diag.Pos{}, "the setting max_file_size raises the limit")
}

// watched remembers what a file was parsed into, and parses again only when its bytes change.
type watched[T any] struct {
	mutex   sync.Mutex
	trusted stamp // zero unless the file was settled
	file    *diag.File
	parsed  T
	fault   *diag.Fault
}

func (w *watched[T]) read(path, name string, maxSize int64, parse func(*diag.File) (T, *diag.Fault)) (T, *diag.Fault) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	var none T
	now, err := stat(path)
	if err != nil {
		return none, unreadable(name, "file", err)
	}
	if now == w.trusted {
		return w.parsed, w.fault
	}
	settled := now.isSettled()
	file, fault := readStamped(path, name, now, maxSize)
	if fault != nil {
		return none, fault
	}
	if w.file == nil || !bytes.Equal(file.Text, w.file.Text) {
		w.parsed, w.fault = parse(file)
		w.file = file
	}
	w.trusted = stamp{}
	if settled {
		w.trusted = now
	}
	return w.parsed, w.fault
}
