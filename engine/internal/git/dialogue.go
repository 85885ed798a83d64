package git

import (
	"bufio"
	"cmp"
	"io"
)

// dialogue is a git that answers questions on its standard input, started at the first of them.
type dialogue struct {
	environ Environ
	folder  string
	args    []string

	running   *command
	questions io.WriteCloser
	answers   *bufio.Reader
}

// ask sends questions while read takes the answers, so that neither pipe fills up.
func (d *dialogue) ask(questions string, read func(*bufio.Reader) error) error {
	if d.running == nil {
		if err := d.start(); err != nil {
			return err
		}
	}
	go io.WriteString(d.questions, questions) //nolint:errcheck // if git is gone, read fails
	if err := read(d.answers); err != nil {
		failed := d.running
		d.close()
		return failed.failure(err)
	}
	return nil
}

func (d *dialogue) start() error {
	c := d.environ.command(d.folder, d.args...)
	questions, inErr := c.StdinPipe()
	answers, outErr := c.StdoutPipe()
	if err := cmp.Or(inErr, outErr, c.start()); err != nil {
		c.release()
		return c.failure(err)
	}
	d.running, d.questions, d.answers = c, questions, bufio.NewReaderSize(answers, 64<<10)
	return nil
}

// close does not wait for git to see the end of its input: a host process that
// has forked meanwhile keeps the pipe open.
func (d *dialogue) close() {
	if d.running != nil {
		d.running.release()
		_ = d.running.Wait() // it was told to end
		d.running = nil
	}
}
