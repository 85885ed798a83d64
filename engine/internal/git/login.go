package git

import (
	"cmp"
	"errors"
	"os"
	"strings"
)

// Secrets reach git and SSH through the environment, which other users cannot read as they can read arguments.
const (
	credentialHelper = `!f() { printf 'username=%s\npassword=%s\n' "$FERROCLASS_GIT_USER" "$FERROCLASS_GIT_PASSWORD"; }; f`
	sshOptions       = ` -i "$FERROCLASS_SSH_KEY" -o IdentitiesOnly=yes -o PreferredAuthentications=publickey`
	askPassScript    = `#!/bin/sh
case $1 in "Enter passphrase"*) printf '%s\n' "$FERROCLASS_SSH_PASSPHRASE" ;; *) exit 1 ;; esac
`
)

// contact runs a git command that talks to the remote repository.
func (r *Remote) contact(args ...string) error {
	// No hook of the user's runs in the clone, and no housekeeping goes on after the lock is gone.
	options := []string{"-c", "core.hooksPath=/dev/null", "-c", "gc.autoDetach=false", "-c", "maintenance.autoDetach=false"}
	environment, err := r.sshEnvironment()
	if err != nil {
		return err
	}
	if a := r.Address; a.user+a.password != "" {
		scheme, rest, _ := strings.Cut(a.argument, "://")
		host, _, _ := strings.Cut(rest, "/") // a redirect to another host gets no password
		options = append(options, "-c", "credential.helper=", "-c", "credential."+scheme+"://"+host+".helper="+credentialHelper)
		environment = append(environment, "FERROCLASS_GIT_USER="+a.user, "FERROCLASS_GIT_PASSWORD="+a.password)
	}
	c := r.Environ.command(r.WorkingFolder, append(options, args...)...)
	c.Env = append(c.Env, environment...)
	if _, err = c.output(); err != nil && strings.HasPrefix(r.Address.argument, "http") {
		return errors.New(strings.ReplaceAll(err.Error(), loginOf(r.Address.argument), "://"))
	}
	return err
}

// loginOf returns ://USER@, which git repeats in some messages.
func loginOf(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	login, _ := cutLogin(scheme, rest)
	return "://" + login + "@"
}

func (r *Remote) sshEnvironment() (environment []string, err error) {
	if r.KeyFile != "" {
		ssh, _ := r.Environ.Lookup("GIT_SSH_COMMAND")
		environment = append(environment, "GIT_SSH_COMMAND="+cmp.Or(ssh, "ssh")+sshOptions, "FERROCLASS_SSH_KEY="+r.KeyFile)
	}
	if r.KeyFile != "" && r.PassPhrase != "" {
		script := r.clone() + ".askpass"
		err = os.WriteFile(script, []byte(askPassScript), 0o700)
		// Before OpenSSH 8.4 only DISPLAY makes it ask a program.
		environment = append(environment, "SSH_ASKPASS="+script, "SSH_ASKPASS_REQUIRE=force", "DISPLAY=none",
			"FERROCLASS_SSH_PASSPHRASE="+r.PassPhrase)
	}
	return environment, err
}
