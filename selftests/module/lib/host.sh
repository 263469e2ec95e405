# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2154,SC2034 # variables from lib.sh, and for the tests
#
# For tests of the host target.

# bar N: the address of that BAR of $dev. In the lab, the bus's and the CPU's are the same.
bar()
{
	printf '0x%x' $(($(sed -n "$(($1 + 1))s/ .*//p" "$sys/resource") + ${2:-0}))
}

# above: the bridge above $dev.
above()
{
	basename "$(realpath "$sys/..")"
}

# keep DEVICE REGISTER: put the register back when the case ends.
keep()
{
	defer "setpci -s $1 $2=$(setpci -s "$1" "$2")"
}

# play [OPTION...]: run the script on standard input, whose $dev is ours.
play()
{
	check 0 tlpcraft run -D "dev=$dev" "$@" -
}

# ends STATUS REASON ARGUMENT...: the command exits so, and gives that reason and a fix.
ends()
{
	_status=$1 _reason=$2
	shift 2
	check "$_status" tlpcraft --json "$@"
	expect_out_has "\"reason\":\"$_reason\"" '"fix":"'
}

# take_advice: run the command with which the last fix ends.
take_advice()
{
	check 0 sh -c "$(sed -n 's/.*"fix":"[^"]*: \([^"]*\)".*/\1/p' "$OUT" | tr -d '\134')"
}

# expect_trace REGION LINE...: QEMU saw exactly these accesses, as "write 0x4 4 0x1", with
# addresses counted from $base.
expect_trace()
{
	_region=$1
	shift
	grep "^$_region " "$ACCESSES" | while read -r _ _op _at _size _value; do
		printf '%s 0x%x %s' "$_op" $((_at - base)) "$_size"
		[ "$_op" = read ] || printf ' %s' "$_value"
		echo
	done >"$OUT"
	expect_out "$@"
}

# enable_vfs: make $dev's virtual functions appear, and set $vf to the second.
enable_vfs()
{
	bind_driver pci-pf-stub "$dev"
	echo 2 >"$sys/sriov_numvfs"
	defer "echo 0 >$sys/sriov_numvfs"
	vf=$(basename "$(realpath "$sys/virtfn1")")
}

# expect_cleared PORT: "clear" has succeeded, unless that port has had a fatal error from below.
# QEMU 7.2 never clears the bit in Secondary Status that says so.
expect_cleared()
{
	if [ $((0x$(setpci -s "$1" SEC_STATUS) & 0x4000)) = 0 ]; then
		expect_status 0
	else
		expect_status 1
		expect_eq "$(grep -o '[A-Za-z_]* of .* still has 0x[0-9a-f]*' "$ERR")" \
			"SEC_STATUS of ${1#0000:} still has 0x4000"
	fi
}
