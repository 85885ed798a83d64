#!/usr/bin/env bash
# install.sh add ROOT STAGE: copies the tree STAGE into ROOT, and notes there each file and new folder.
# install.sh remove ROOT:    removes what is noted, whichever version noted it.
set -euo pipefail
root=$2
manifest=share/ferroclass/manifest

remove() {
	[[ -f $root/$manifest ]] || return 0
	tac "$root/$manifest" | while read -r path; do
		if [[ -d $root/$path ]]; then
			rm -rf "${root:?}/$path/__pycache__" # left by Salt beside an adapter
			rmdir --ignore-fail-on-non-empty "$root/$path"
		else
			rm -f "$root/$path"
		fi
	done
}

add() {
	local stage=$1 path paths=()
	remove
	while read -r path; do
		[[ -d $root/$path ]] || paths+=("$path")
	done < <(find "$stage" -mindepth 1 -printf '%P\n' | LC_ALL=C sort)

	# The manifest goes first, so that an installation that fails halfway can be removed too.
	printf '%s\n' "${paths[@]}" "$manifest" | install -D -m 644 /dev/stdin "$root/$manifest"
	for path in "${paths[@]}"; do
		if [[ -d $stage/$path ]]; then
			install -d "$root/$path"
		elif [[ $path == bin/* ]]; then
			install -m 755 "$stage/$path" "$root/$path"
		else
			install -m 644 "$stage/$path" "$root/$path"
		fi
	done
}

case $1 in
add) add "$3" ;;
remove) remove ;;
esac
