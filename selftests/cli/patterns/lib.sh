# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
#
# Dumps of functions that have every capability that lspci decodes, filled with a pattern.

# shellcheck disable=SC2034 # for the tests
PATTERNS='aaaaaaaa cccccccc f0f0f0f0 ff00ff00 ffff0000'

# filled ADDRESS DW OFFSET=VALUE...: every DW but those given is DW, as is a byte of two dots.
# Of two values for one offset, the later counts.
filled()
{
	awk -v given="$*" 'BEGIN {
		count = split(given, words)
		for (i = 3; i <= count; i++)
			value[substr(words[i], 1, 3)] = substr(words[i], 5)
		printf "%s ", words[1]
		for (at = 0; at < 4096; at += 4) {
			key = sprintf("%03x", at)
			dw = key in value ? value[key] : words[2]
			if (at % 16 == 0)
				printf "\n%02x:", at
			for (digit = 7; digit > 0; digit -= 2)
				printf " %s", substr(substr(dw, digit, 1) == "." ? words[2] : dw, digit, 2)
		}
		print "\n"
	}'
}

# chain ID...: extended capabilities of version 2, at 0x100, 0x180 and so on
chain()
{
	at=256
	for id; do
		shift
		printf '%03x=%03x2%04x ' $at $(($# ? at + 128 : 0)) "0x$id"
		at=$((at + 128))
	done
}

# zeros FROM TO
zeros()
{
	seq $((0x$1)) 4 $((0x$2)) | xargs printf '%03x=00000000 '
}

# patterned DW: a root port, an endpoint, a CXL device, a conventional device and a conventional
# bridge. Only the header, what decides the layout of a capability, and what lspci would print only
# in part or wrongly (LaneErrStat, RCiEPBitmap, a reserved LTR scale) are fixed.
patterned()
{
	device="$(zeros 00c 03c) 000=56781234 004=0010.... 008=05800000 034=00000040"
	bridge="$device 008=06040000 00c=00010000 01c=....0000 03c=....0000"

	filled 00:01.0 "$1" "$bridge" 040=01428010 080=....9001 090=....000d \
		"$(chain 01 1d 0d 18 1e 19 1f 12 27 26 2a 31 25 2f 2e 2e 32 34 03 0b 05 02 07)" \
		284=0c..14.. 388=0000.... b04=....0200 b84=0000..02 c04=55......
	filled 00:02.0 "$1" "$device" 040=00028010 080=....a005 0a0=....0011 \
		"$(chain 10 0e 0f 13 1b 17 12 15 24 30)" "$(zeros 124 138)" 488=......42 508=......21 \
		584=..012003 59c=00000001 5bc=00000000
	filled 00:03.0 "$1" "$device" 040=00920010 "$(chain 23 23 23 23 23 23 23 23)" \
		104=03c21e98 108=....0000 11c=....0103 12c=....2547 184=02c01e98 188=....0002 \
		204=02801e98 208=....0003 284=01001e98 288=....0004 304=01001e98 308=....0005 \
		384=02021e98 388=....0007 404=01c01e98 408=....0008 484=01001e98 488=00100009
	filled 00:04.0 "$1" "$device" 100=00000000 040=....5002 050=....5404 054=....580a \
		058=....6012 05c=......a8 060=....6813 068=....7007 070=....8009 080=0a..a008 \
		08c=......40 0a0=2c..c008 0a8=......40 0ac=....01.. 0c0=a8..d008 \
		0d0=88..d408 0d4=00020014 0d8=......04 0dc=aaaaaaaa 0e0=aaaaaaaa 0ec=......02 \
		0f0=cccccccc 0f4=cccccccc
	filled 00:05.0 "$1" "$bridge" 100=00000000 040=....5007 050=00000014
}
