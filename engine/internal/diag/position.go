// Package diag describes places in files, and the faults found there, as data.
package diag

import (
	"bytes"
	"fmt"
	"sync"
	"unicode/utf8"
)

// File is the text of one source file. It never changes.
type File struct {
	Name string // as messages show it: relative to the inventory where possible
	Text []byte
	// Saved is Text with its byte order mark, if it has one.
	Saved []byte
	// IsPrivate keeps the text out of messages, since it may hold secrets.
	IsPrivate bool

	indexing   sync.Once
	lineStarts []int
}

// Quote returns a piece of the file's text as a message may show it.
func (f *File) Quote(text string) string {
	if f.IsPrivate {
		return "..."
	}
	return Clip(text)
}

// Pos is a place in a file. Line and Column count from 1, and Column counts
// characters. Each part is zero where it is unknown.
type Pos struct {
	File         *File
	Line, Column int32
}

// InFile is the place of a file as a whole.
func InFile(name string) Pos { return Pos{File: &File{Name: name}} }

// At returns the place of the byte at offset.
func (f *File) At(offset int) Pos {
	before := f.Text[:offset]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	return Pos{File: f, Line: int32(bytes.Count(before, []byte("\n")) + 1), Column: int32(column + 1)}
}

// From returns the text from the start of a line to the end of the file.
func (f *File) From(line int32) []byte {
	f.indexing.Do(func() {
		f.lineStarts = []int{0}
		for text := range bytes.Lines(f.Text) {
			f.lineStarts = append(f.lineStarts, f.lineStarts[len(f.lineStarts)-1]+len(text))
		}
	})
	return f.Text[f.lineStarts[min(max(int(line), 1), len(f.lineStarts))-1]:]
}

// Line returns one line without its line break.
func (f *File) Line(line int32) string {
	text, _, _ := bytes.Cut(f.From(line), []byte("\n"))
	return string(bytes.TrimSuffix(text, []byte("\r")))
}

// FileName is empty for a place that is in no file.
func (p Pos) FileName() string {
	if p.File == nil {
		return ""
	}
	return p.File.Name
}

// String gives file:line:column, as far as these are known.
func (p Pos) String() string {
	switch {
	case p.Line == 0:
		return p.FileName()
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.FileName(), p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.FileName(), p.Line, p.Column)
}
