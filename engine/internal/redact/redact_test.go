package redact_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

func TestSecretKeys(t *testing.T) {
	for _, key := range []string{
		"password", "PASSWORDS", "db_passwd", "gpg.passphrase", "client secret", "x-auth-token", "Credentials",
		"apiKey", "apikey", "API_KEYS", "APIKey", "private-key", "awsAccessKeyId", "DBPassword", "DBpassword",
		"PassWord", "oauth2Token", "password2", "~password", "secret_refs",
	} {
		assert.True(t, redact.Scope{}.At(key).IsSecret(), key)
	}
	for _, key := range []string{
		"", "key", "api", "tokenizer", "Tokenizer", "TOKENIZER", "secretary", "passwordless", "public_key",
		"api_url_key", "rapid_key", "capikey", "access_keyboard", "secret_ref", "étoken",
	} {
		assert.False(t, redact.Scope{}.At(key).IsSecret(), key)
	}
}

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"https://u:pw@h/":                              "https://u:<redacted>@h/",
		"redis://:pw@h":                                "redis://:<redacted>@h",
		"smtp://me@a.org:p@w:x@h:25/a@b":               "smtp://me@a.org:<redacted>@h:25/a@b",
		"pg://u:a/b#c@d@h/x@y":                         "pg://u:<redacted>@h/x@y",
		"pg://u:/b@[::1]:5432":                         "pg://u:<redacted>@[::1]:5432",
		"a://u:1@h,b://v:2@i and c://w:3@j":            "a://u:<redacted>@h,b://v:<redacted>@i and c://w:<redacted>@j",
		"key:\n-----BEGIN RSA PRIVATE KEY-----\nMII\n": "<redacted>",
		"-----BEGIN CERTIFICATE-----\nMII\n-----BEGIN PRIVATE KEY-----": "<redacted>",
	} {
		assert.Equal(t, want, redact.Text(text))
	}
	for _, text := range []string{
		"https://h:8080/a@b", "ssh://git@h:22/x", "ssh://git@h:org/x", "http://[::1]:80/@a", "http://h:80 a@b", "u:pw@h",
		"https://u:@h", `{"u":"http://h:80","m":"a@b"}`, "http://h:${port}/@a", "-----BEGIN PUBLIC KEY-----\nno PRIVATE KEY",
	} {
		assert.Equal(t, text, redact.Text(text))
	}
}

func read(t *testing.T, text string) *value.Value {
	t.Helper()
	v, fault := yamlread.Read(yamlread.NewFile("f.yaml", []byte(text)), &yamlread.Options{})
	require.Nil(t, fault)
	return v
}

func TestValue(t *testing.T) {
	policy := redact.Policy{
		Redact: [][]string{{"hosts", "*", "user"}, {"both"}},
		Keep:   [][]string{{"token_ttl"}, {"both", "a"}, {"secrets", "open"}},
	}
	for given, want := range map[string]string{
		"{secret: {id: 1, a: [2], auth_ref: r}}":        "{secret: {id: <redacted>, a: [<redacted>], auth_ref: r}}",
		"{tokens: [{id: a, b: {id: c}}]}":               "{tokens: [{id: a, b: {id: <redacted>}}]}",
		"{l: [{id: db-password, v: 1}, {id: b, v: 2}]}": "{l: [{id: db-password, v: <redacted>}, {id: b, v: 2}]}",
		"{hosts: [{user: a, port: 1}], token_ttl: 60}":  "{hosts: [{user: <redacted>, port: 1}], token_ttl: 60}",
		"{both: {a: 1, auth_ref: r}}":                   "{both: {a: <redacted>, auth_ref: <redacted>}}",
		"{secrets: {open: [1, 'a://u:pw@h'], shut: 2}}": "{secrets: {open: [1, 'a://u:<redacted>@h'], shut: <redacted>}}",
	} {
		assert.Equal(t, read(t, want).String(), policy.Top().Value(read(t, given)).String())
	}
	plain := read(t, "{a: [1, {b: 'http://h/'}]}")
	assert.Same(t, plain, policy.Top().Value(plain))
}
