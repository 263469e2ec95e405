# SPDX-License-Identifier: GPL-2.0-only
#
# Read an exercise and then its solution. For each line with a gap, write PREFIX.LINE.tlp: the
# solution with a wrong answer in that line. Fail if the two differ anywhere but in the gaps.

function fill(line, answer)
{
	gsub(/\.\.\./, answer, line)
	return line
}

function fits(line, answered)
{
	gsub(/[][+*?(){}|^$\\]/, ".", line)
	return answered ~ "^" fill(line, "[^ ]+") "$"
}

NR == FNR {
	exercise[lines = FNR] = $0
	next
}

{
	solution[FNR] = $0
}

END {
	# The first line says how to run each.
	for (n = 2; n <= lines; n++) {
		if (!fits(exercise[n], solution[n])) {
			print prefix ": the solution differs in line " n >"/dev/stderr"
			exit 1
		}
		if (exercise[n] == solution[n])
			continue
		wrong = fill(exercise[n], fill(exercise[n], 0) == solution[n] ? 1 : 0)
		for (i = 1; i <= lines; i++)
			print (i == n ? wrong : solution[i]) >(prefix "." n ".tlp")
		close(prefix "." n ".tlp")
	}
}
