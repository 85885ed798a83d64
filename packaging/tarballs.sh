#!/usr/bin/env bash
# tarballs.sh NAME: writes dist/NAME.tar.gz with the files that git tracks, and dist/NAME-vendor.tar.gz
# with vendor/. Their bytes depend on the files' contents and the commit's time alone.
set -euo pipefail
name=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if [[ -e .git ]]; then
	time=$(git log -1 --no-show-signature --format=%ct)
	git ls-files -z >"$work/files"
else # an unpacked tarball, whose files carry the commit's time
	time=$(stat -c %Y go.mod)
	git init --quiet --bare "$work/git"
	git --git-dir="$work/git" --work-tree=. ls-files -z --others --exclude-per-directory=.gitignore >"$work/files"
fi

# pack FILE TAR-ARGUMENTS...
pack() {
	local file=$1
	shift
	tar --create --format=gnu --sort=name --mtime="@${SOURCE_DATE_EPOCH:-$time}" --owner=0 --group=0 --numeric-owner \
		--mode=a=rX,u+w,a-st --hard-dereference "$@" | gzip -9 --no-name >"$work/$file"
	if ! cmp --silent "$work/$file" "dist/$file"; then
		rm -f "dist/$file".{sha256,asc} # they vouch for other bytes
		install -D -m 644 "$work/$file" "dist/$file"
	fi
}

"${GO:-go}" mod vendor -o "$work/vendor"
pack "$name.tar.gz" --transform="s,^,$name/,S" --null --files-from="$work/files"
pack "$name-vendor.tar.gz" --directory="$work" vendor
