# SPDX-License-Identifier: GPL-2.0-only
#
# awk -f table.awk rows RESULTS: a reStructuredText table. A line of RESULTS has a row's
# name, its figure and a remark, parted by tabs.

BEGIN {
	FS = "\t+"
	FORMAT = "%-14s  %-17s  %-7s  %-7s  %-7s  %s\n"
}

function rule()
{
	printf FORMAT, "==============", "=================", "=======", "=======", "=======",
	       "======================================"
}

function holds(figure, bound)
{
	return bound ~ /^>=/ ? figure >= substr(bound, 3) + 0 : figure <= substr(bound, 3) + 0
}

function reached(row)
{
	if (must[row] == "-")
		return ""
	if (!holds(figure[row], must[row]))
		return "NEITHER"
	return aim[row] != "-" && holds(figure[row], aim[row]) ? "aim" : "must"
}

function spaced(bound)
{
	return bound == "-" ? "" : substr(bound, 1, 2) " " substr(bound, 3)
}

function figure_text(row)
{
	return sprintf(figure[row] >= 100 ? "%.0f%s%s" : "%.2f%s%s", figure[row],
		       kind[row] ~ /rate|time|cost/ ? " x " : " ", kind[row])
}

/^#/ { next }

NR == FNR {
	rows[++count] = $1
	kind[$1] = $3
	must[$1] = $4
	aim[$1] = $5
	next
}

{
	figure[$1] = $2 + 0
	remark[$1] = $3
}

END {
	rule()
	printf FORMAT, "row", "figure", "must", "aim", "reached", "ours against the peer's"
	rule()
	for (i = 1; i <= count; i++) {
		row = rows[i]
		if (row in figure)
			printf FORMAT, row, figure_text(row), spaced(must[row]), spaced(aim[row]),
			       reached(row), remark[row]
	}
	rule()
}
