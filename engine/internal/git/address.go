package git

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"net/url"
	"strings"
)

// Address is where a repository is, taken apart so that its password goes to git alone.
type Address struct {
	shown          string // without a password
	argument       string // what git gets
	user, password string // if the URL has a password
}

// ParseAddress reads the setting repo.
func ParseAddress(repo string) Address {
	scheme, rest, isURL := strings.Cut(repo, "://")
	if !isURL {
		return Address{shown: repo, argument: repo}
	}
	a := Address{shown: repo, argument: repo}
	if login, place := cutLogin(scheme, rest); login != "" {
		user, password, hasPassword := strings.Cut(login, ":")
		rest = place
		if strings.Contains(scheme, "ssh") {
			rest = user + "@" + place // anywhere else the user's name can be a token
		}
		a.shown = scheme + "://" + rest
		if hasPassword {
			a.argument, a.user, a.password = a.shown, unescape(user), unescape(password)
		}
	}
	if scheme == "file" || scheme == "git+ssh" && (strings.Contains(rest, ":") || strings.HasPrefix(rest, "/")) {
		a.argument = rest
	}
	return a
}

// cutLogin splits USER[:PASSWORD]@ off. People leave @ and / in a password unescaped, so both may be there.
func cutLogin(scheme, rest string) (login, place string) {
	authority, _, _ := strings.Cut(rest, "/")
	at := strings.LastIndexByte(authority, '@')
	_, port, hasColon := strings.Cut(authority[at+1:], ":")
	isPort := port != "" && strings.Trim(port, "0123456789") == "" || strings.HasPrefix(authority[at+1:], "[")
	if hasColon && !isPort && !strings.Contains(scheme, "ssh") { // SSH has a path there
		at = strings.LastIndexByte(rest, '@')
	}
	return rest[:max(at, 0)], rest[at+1:]
}

func unescape(text string) string {
	plain, _ := url.PathUnescape(text) // "" for a stray %, which then stands for itself
	return cmp.Or(plain, text)
}

// String returns the address without its password.
func (a Address) String() string { return a.shown }

// fileName names the clone and its lock as reclass does, where a file can have that name.
func (a Address) fileName() string {
	const longest = 200
	name := a.shown
	if _, rest, isURL := strings.Cut(name, "://"); isURL {
		name = rest
	}
	name = strings.ReplaceAll(name, "/", "_")
	if len(name) <= longest && strings.Trim(name, ".") != "" {
		return name
	}
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return fmt.Sprintf("%s-%x", strings.ToValidUTF8(name[:min(len(name), longest)], ""), hash.Sum64())
}
