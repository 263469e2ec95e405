# SPDX-License-Identifier: GPL-2.0-only
#
# Turns the output of "lspci -vvD" into a tlpcraft script, which reads each flag and
# value under the name that lspci gave it and expects what lspci printed.

function want(field, value, key)
{
	printf "read %s '%s%s%s'\nexpect '%s=%s'\n", device, register, field ? "." : "", field,
	       key ? key : "value", value
}

# What follows "before" and matches "value" in the line, or "".
function after(before, value,    text)
{
	if (!match($0, before value))
		return ""
	text = substr($0, RSTART, RLENGTH)
	sub("^" before, "", text)
	return text
}

function value_of(field, before, value, prefix, suffix, key,    text)
{
	text = after(before, value)
	if (text != "")
		want(field, prefix text suffix, key)
}

function register_of(label)
{
	if (block == "Header" && label == "Secondary status")
		return "SEC_STATUS"
	if (block == "Header")
		return label ~ /^(Control|Status|BridgeCtl)$/ ? label : ""
	if (block == "" || label ~ /^(Bridge|Port Arbitration Table.*)$/)
		return ""
	return block "." label
}

function flags(    i, name, words)
{
	for (i = split($0, words, /[ \t,;()]+/); i > 0; i--) {
		if (words[i] !~ /.[-+]$/)
			continue
		name = substr(words[i], 1, length(words[i]) - 1)
		if (/Changed:/ && name != "LinkState")
			name = name "Changed"
		if (register == "PM.Flags" && i > pme_starts(words))
			name = "PME-" name
		want(name, words[i] ~ /\+$/)
	}
}

function pme_starts(words,    i)
{
	for (i = 1; words[i] != "PME"; i++)
		;
	return i
}

function values(    text)
{
	value_of("DEVSEL", "DEVSEL=", "[a-z]+")
	value_of("AuxCurrent", "AuxCurrent=", "[0-9]+mA")
	value_of("State", "Status: ", "D[012]")
	value_of("MaxPayload", "MaxPayload ", "(128|256|512|1024|2048|4096)", "", "B")
	value_of("MaxReadReq", "MaxReadReq ", "(128|256|512|1024|2048|4096)", "", "B")
	value_of("RCB", "RCB ", "[0-9]+", "", "B")
	value_of("Port", "Port #", "[0-9]+", "0n")
	value_of("Slot", "Slot #", "[0-9]+", "0n")
	value_of("Speed", "[\t ]Speed ", "[0-9.]+GT/s")
	value_of("SupportedSpeeds", "Speeds: ", "[-0-9.]+GT/s")
	if (/Width x(1|2|4|8|12|16|32)([^0-9]|$)/)
		value_of("Width", "Width ", "x[0-9]+")
	value_of("L0s", "Latency L0s <", "[0-9]+[nu]s")
	value_of("L1", " L1 <", "[0-9]+us")
	value_of("AttnInd", "AttnInd ", "(On|Off|Blink)")
	value_of("PwrInd", "PwrInd ", "(On|Off|Blink)")
	value_of("CompletionTimeout", "Timeout: Range ", "[A-D]+", "Range")
	value_of("De-emphasis", "(Selectable De-emphasis|Level): -", "[0-9.]+dB")
	value_of("FirstErrorPointer", "Pointer: ", "[0-9a-f]+", "0x")
	value_of("IntMsg", "(IntMsg |IntMsgNum |INT Msg #)", "[0-9]+", "0n")
	value_of("RPPIOLog", "RP PIO Log ", "[0-9]+", "0n")
	value_of("Trigger", "\tTrigger:", "[0-3]", "", "", "raw")
	value_of("Reason", "Reason:0", "[0-3]", "", "", "raw")
	value_of("TriggerExt", "TriggerExt:0", "[0-3]")
	value_of("ErrPtr", "ErrPtr:", "[0-9a-f]+", "0x")
	value_of("ArbSelect", "ArbSelect=", "[A-Za-z0-9]+")
	value_of("TC/VC", "TC/VC=", "[0-9a-f]+", "0x")
	value_of("ID", " ID=", "[0-7]")
	value_of("", "HeaderLog: ", "[0-9a-f]+", "0x")
	if ((text = after("Timeout: ", "[0-9.]+[mu]?s to [0-9.]+[mu]?s")) != "") {
		sub(/ to /, "-", text)
		want("CompletionTimeout", text)
	}
}

/^[0-9a-f]/ {
	device = $1
	block = /CardBus/ ? "" : "Header"
	next
}

/^\tCapabilities:/ {
	block = /\] Power Management/ ? "PM" : /\] Express/ ? "Exp" : /\] Advanced Error/ ? "AER" : \
		/\] Virtual Channel/ ? "VC" : /\] Downstream Port Cont/ ? "DPC" : \
		/\] MSI:/ ? "MSI" : /\] MSI-X:/ ? "MSI-X" : ""
	register = block
	if (block ~ /^MSI/)
		flags()
	if (block == "MSI-X")
		want("TableSize", "0n" (after("Count=", "[0-9]+") - 1))
	next
}

block == "MSI" && /Data:/ {
	value_of("Data", "Data: ", "[0-9a-f]+", "0x")
}

block == "MSI" && /Masking:/ {
	value_of("Masking", "Masking: ", "[0-9a-f]+", "0x")
	value_of("Pending", "Pending: ", "[0-9a-f]+", "0x")
}

block ~ /^MSI/ {
	next
}

/^\t\tVC[0-7]:/ {
	block = substr($1, 1, 3)
	sub(/VC[0-7]:\t/, "\t")
}

# A register's first line has its label; the lines that go on are indented further.
block == "Header" ? /^\t[^\t]/ : block ~ /^VC[0-7]/ ? 1 : /^\t\t[^\t]/ {
	label = $0
	sub(/^\t+/, "", label)
	sub(/:.*/, "", label)
	register = register_of(label)
}

block != "" && register != "" {
	flags()
	values()
}
