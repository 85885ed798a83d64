package git

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// objects reads the objects of one repository through one git.
type objects struct {
	dialogue
	gitFolder string
}

func newObjects(environ Environ, gitFolder string) *objects {
	// The work tree is named because that of a removed submodule is gone, and git would try to enter it.
	args := []string{"--git-dir=" + gitFolder, "--work-tree=/", "cat-file", "--batch"}
	return &objects{dialogue{environ: environ, args: args}, gitFolder}
}

// read returns the content of each object, or nil for one that is larger than maxSize.
func (o *objects) read(names []string, maxSize int64) ([][]byte, error) {
	contents := make([][]byte, len(names))
	err := o.ask(strings.Join(names, "\n")+"\n", func(answers *bufio.Reader) (err error) {
		for i := 0; i < len(contents) && err == nil; i++ {
			contents[i], err = o.readAnswer(answers, maxSize)
		}
		return err
	})
	return contents, err
}

// readAnswer reads "ID TYPE SIZE", the content and a line break, or "NAME missing".
func (o *objects) readAnswer(answers *bufio.Reader, maxSize int64) ([]byte, error) {
	header, err := answers.ReadString('\n')
	if err != nil {
		return nil, err
	}
	size, err := strconv.ParseInt(header[strings.LastIndexByte(header, ' ')+1:len(header)-1], 10, 64)
	if err != nil {
		return nil, fmt.Errorf("object %s in %s", strings.TrimSpace(header), o.gitFolder)
	}
	if size > maxSize {
		_, err = io.CopyN(io.Discard, answers, size+1)
		return nil, err
	}
	content := make([]byte, size+1)
	_, err = io.ReadFull(answers, content)
	return content[:size], err
}

func (o *objects) readOne(name string) ([]byte, error) {
	contents, err := o.read([]string{name}, math.MaxInt32)
	return contents[0], err
}

// The modes of a tree's members, other than files.
const (
	modeFolder    = "40000"
	modeLink      = "120000"
	modeSubmodule = "160000"
)

// eachMember visits the members of a tree, or of a commit's tree. Each is stored as
// its mode, a space, its name, a zero byte and its id in binary.
func (o *objects) eachMember(id string, visit func(mode, name, id string)) error {
	rest, err := o.readOne(id + "^{tree}")
	for idSize := len(id) / 2; err == nil && len(rest) > 0; rest = rest[idSize:] {
		var header []byte
		if header, rest, _ = bytes.Cut(rest, []byte{0}); len(rest) < idSize {
			return fmt.Errorf("tree %s in %s is damaged", id, o.gitFolder)
		}
		mode, name, _ := strings.Cut(string(header), " ")
		visit(strings.TrimLeft(mode, "0"), name, hex.EncodeToString(rest[:idSize]))
	}
	return err
}
