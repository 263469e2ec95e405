# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2034 # the variables are for those who source this
#
# Shared by the scripts in tools/dev and tools/vm.

top=$(cd "$(dirname "$0")/../.." && pwd)
cache=${TLPCRAFT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tlpcraft}

# Debian keeps depmod and modprobe out of an ordinary user's PATH.
PATH=$PATH:/usr/sbin:/sbin

case $(uname -m) in
x86_64)		host_arch=amd64 ;;
aarch64)	host_arch=arm64 ;;
*)		host_arch=$(uname -m) ;;
esac

say()
{
	echo "${0#"$top"/}: $*" >&2
}

die()
{
	say "$@"
	exit "${die_status:-1}"
}

# Print the calling script's opening comment, which is its manual.
usage()
{
	sed -n '4,/^$/s/^# \{0,1\}//p' "$0"
}

need()
{
	for program; do
		command -v "$program" >/dev/null ||
			die "$program is not installed; run 'make setup'"
	done
}

# debian_mirror LABEL [WRAPPER]: where apt gets the archive Debian, or Debian-Security.
debian_mirror()
{
	# shellcheck disable=SC2016 # a variable of apt's
	${2:-} apt-get indextargets --format '$(REPO_URI)' "Label: $1" | head -n 1
}
