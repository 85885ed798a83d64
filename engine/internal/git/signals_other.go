//go:build !linux

package git

func (c *command) start() error { return c.Start() }
