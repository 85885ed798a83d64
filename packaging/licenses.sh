#!/usr/bin/env bash
# licenses.sh FOLDER: copies the licences of the Go modules that are linked into the commands and the library.
set -euo pipefail
folder=$1

# A vendored module has no folder of its own on record, so it is derived from a package's.
format='{{with .Module}}{{if not .Main}}{{.Path}} {{$.ImportPath}} {{$.Dir}}{{end}}{{end}}'
"${GO:-go}" list -deps -f "$format" ./cmd/... ./capi | sort -u -k1,1 | while read -r module package source; do
	source=${source%"${package#"$module"}"}
	mkdir -p "$folder/$module"
	find "$source" -maxdepth 1 -type f -regextype posix-extended -iregex '.*/(licen[cs]e|copying|notice|patents)[^/]*' \
		-exec install -m 644 -t "$folder/$module" {} +
	[[ $(ls "$folder/$module") ]] || { echo "$module has no licence file" >&2; exit 1; }
done
