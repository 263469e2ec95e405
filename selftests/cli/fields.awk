# SPDX-License-Identifier: GPL-2.0-only
#
# Turns what fields.sed has made of lspci's text into a tlpcraft script, which reads each flag and
# value under its name and expects what lspci printed. A number that no word below accounts for
# goes to the file "unchecked". Spaces between backquotes do not count. The words are:
#
#	{BLOCK} {BLOCK#KIND}	the next of this block, or of one kind of it, begins
#	@N			it is the N-th, from 0
#	NEXT			so does the next entry of a Resizable BAR capability
#	[REGISTER]		the fields of this register follow
#	FLAG+ FLAG-
#	FIELD=VALUE		a meaning, a decimal number, or 0x and hex
#	FIELD~QUANTITY		what the field comes to with its unit
#	/PLACE=VALUE[:MASK]	another register or field of the block
#	BITS REGISTER MASK 0 2-5	a line of its own: which of the bits are set
#
# A decimal VALUE may end in "-1", or in "/" and a divisor.

function read(name, key, value)
{
	printf "read %s '%s.%s%s'\nexpect '%s=%s'\n", device, block, name,
	       nth ? sprintf("@%x", nth) : "", key, value
}

function number(text,    part)
{
	if (text !~ /^[0-9]+(-1|\/[0-9]+)?$/)
		return text
	split(text, part, /[-\/]/)
	return sprintf("0n%.0f", text ~ /-/ ? part[1] - 1 : text ~ /\// ? part[1] / part[2] : text)
}

function compare(word,    name, value)
{
	match(word, /[=~]/)
	name = substr(word, 1, RSTART - 1)
	value = number(substr(word, RSTART + 1))
	if (word ~ /~/)
		read(register "." name, "quantity", value)
	else if (name !~ /^\//)
		read(register "." name, value ~ /^0[xn]/ ? "raw" : "value", value)
	else
		read(substr(name, 2), name ~ /\./ && value ~ /^0[xn]/ ? "raw" : "value", value)
}

function take(word)
{
	if (word ~ /^\{.*\}$/) {
		block = substr(word, 2, length(word) - 2)
		nth = seen[device, block]++
		sub(/#.*/, "", block)
	} else if (word == "NEXT") {
		nth = seen[device, block]++
	} else if (word ~ /^@[0-9]+(-1)?$/) {
		nth = substr(number(substr(word, 2)), 3) + 0
	} else if (word ~ /^\[.+\]$/) {
		register = substr(word, 2, length(word) - 2)
	} else if (word ~ /.[=~]./) {
		compare(word)
	} else if (word ~ /.[-+]$/) {
		read(register "." substr(word, 1, length(word) - 1), "raw", word ~ /\+$/)
	} else if (word ~ /[0-9]/) {
		print device, word, "in", $0 >"unchecked"
	}
}

/^[0-9a-f]/ {
	device = $1
	$1 = "{Header}"
}

$1 == "BITS" {
	bits = 0
	for (i = 4; i <= NF; i++) {
		last = split($i, range, "-")
		for (bit = range[1] + 0; bit <= range[last] + 0; bit++)
			bits += 2 ^ bit
	}
	read($2, "value", sprintf("0n%.0f:%s", bits, $3))
	next
}

{
	count = split($0, pieces, "`")
	text = ""
	for (i = 1; i <= count; i++) {
		if (i % 2 == 0)
			gsub(/ /, "", pieces[i])
		text = text pieces[i]
	}
	count = split(text, words, /[ \t,;()]+/)
	for (i = 1; i <= count; i++)
		take(words[i])
}
