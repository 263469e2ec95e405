# SPDX-License-Identifier: GPL-2.0-only
#
# The checks of tools/dev/layers. The input has three parts: the table, the source
# files, and nm's list of symbols.

BEGIN { MAX_FILES = 36 }

function complain(file, text)
{
	if (!said[file, text]++)
		print file ": " text
	failed = 1
}

function folder_of(path)
{
	return sub("/[^/]*$", "", path) ? path : ""
}

function layer_of(path)
{
	while (path != "" && !(path in prefix))
		path = folder_of(path)
	return path
}

function check_use(user, owner, what,    from, to)
{
	from = layer_of(user)
	to = layer_of(owner)
	if (from != "" && to != "" && !((from, to) in may_use))
		complain(user, what ", but " from " may not use " to)
}

# A name is looked up as the compiler does: beside the file, then in kmod and tools.
function find_header(file, name,    path)
{
	path = folder_of(file) "/" name
	while (sub("[^/.]+/[.][.]/", "", path))
		continue
	if (path in is_source)
		return path
	return ("kmod/" name) in is_source ? "kmod/" name : "tools/" name
}

function check_include(file, name,    header)
{
	header = find_header(file, name)
	# The fabric's public header stands for the whole of it, and its own parts use it too.
	if (header == "kmod/fabric/fabric.h" && file ~ "^kmod/fabric/")
		return
	if (header ~ "^kmod/fabric/" && header != "kmod/fabric/fabric.h" && file !~ "^kmod/fabric/")
		complain(file, "includes " name ", but only fabric.h is seen outside the fabric")
	else if (header in is_source)
		check_use(file, header, "includes " name)
}

part == "table" && /^[a-z]/ {
	prefix[$1] = $2
	may_use[$1, $1]
	for (i = 3; i <= NF; i++)
		for (layer in prefix)
			if (($i, layer) in may_use)
				may_use[$1, layer]
}

part == "sources" && FNR == 1 {
	is_source[FILENAME]
	if (layer_of(FILENAME) == "")
		complain(FILENAME, "is in no layer")
	if (++files[folder_of(FILENAME)] > MAX_FILES)
		complain(folder_of(FILENAME), "has more than " MAX_FILES " source files")
}

part == "sources" && /^#[ \t]*include[ \t]*["<]/ {
	split($0, quoted, /["<>]/)
	includes[FILENAME, quoted[2]]
}

part == "symbols" {
	sub("[.]o:$", ".c", $1)
	if ($3 == "U")
		uses[$1, $2]
	else
		owner[$2] = $1
}

# What the library exports is named for its users. The other names here are the toolchain's.
part == "symbols" && $3 != "U" && $2 !~ /^(_|main$|init_module$|cleanup_module$)/ {
	wanted = prefix[layer_of($1)]
	if (index($2, wanted) != 1 && !($1 ~ "^tools/(lib|api)/" && $2 ~ /^tlpcraft_/))
		complain($1, "defines " $2 ", which lacks the prefix " wanted)
}

# Only the command exits, or picks a standard stream.
part == "symbols" && $1 ~ "^tools/(lib|render|api)/" &&
$2 ~ /^(_?exit|stdout|stderr|(__)?v?printf(_chk)?|puts|putchar|perror)$/ {
	complain($1, "uses " $2 ", which is for tools/cli alone")
}

END {
	for (pair in includes) {
		split(pair, item, SUBSEP)
		check_include(item[1], item[2])
	}
	for (pair in uses) {
		split(pair, item, SUBSEP)
		if (item[2] in owner)
			check_use(item[1], owner[item[2]], "uses " item[2])
	}
	exit failed
}
