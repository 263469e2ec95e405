# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
#
# A scratch Debian tree, with a copy of the files that git tracks in /root/tlpcraft. It is
# removed at the end. debootstrap and chroot need root, for which sudo is used.

# The mounts belong to a namespace that ends with the command, so that removing
# the tree can never reach the real /dev.
inside()
{
	# shellcheck disable=SC2016 # for the inner shell
	$sudo unshare --mount --pid --fork --kill-child sh -c '
		mount --rbind /dev "$0/dev" && mount -t proc proc "$0/proc" &&
		exec chroot "$0" "$@"' "$tree" \
		env -i -C "${directory:-/root/tlpcraft}" HOME=/root PATH=/usr/sbin:/usr/bin WERROR=-Werror \
		${http_proxy:+"http_proxy=$http_proxy"} "$@"
}

# make_tree RELEASE
make_tree()
{
	need debootstrap git
	sudo=
	[ "$(id -u)" = 0 ] || sudo=$(command -v sudo) || die "this needs root, or sudo"
	# /tmp is often mounted nodev, which debootstrap refuses.
	tree=$(mktemp -d -p /var/tmp tlpcraft.XXXXXX)
	trap '$sudo rm -rf --one-file-system "$tree"' EXIT
	trap 'exit 130' HUP INT TERM
	chmod 755 "$tree"

	mirror=$(debian_mirror Debian)
	[ -n "$mirror" ] || die "apt knows no mirror of Debian's archive; run 'apt-get update'"
	say "installing Debian $1 in $tree"
	$sudo debootstrap --variant=minbase --include=make "$1" "$tree" "$mirror" >/dev/null
	# Nothing in this tree needs to survive a crash.
	echo force-unsafe-io | $sudo tee "$tree/etc/dpkg/dpkg.cfg.d/no-fsync" >/dev/null
	$sudo mkdir "$tree/root/tlpcraft"
	git ls-files -z | tar -c --null -T - | $sudo tar -x --no-same-owner -C "$tree/root/tlpcraft"
}
