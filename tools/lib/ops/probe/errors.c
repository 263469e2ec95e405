// SPDX-License-Identifier: GPL-2.0-only
/* What a function's registers say of errors. */
#include "lib/ops/probe/probe.h"

/* For a bit of UESta. lspci's name for a poisoned TLP, "TLP", says nothing in a sentence. */
const char *tc_probe_error_name(unsigned int bit)
{
	return BIT(bit) == PCI_ERR_UNC_POISON_TLP ? "Poisoned TLP" :
						    tc_probe_bit_name("UESta", bit);
}

const char *tc_probe_error_severity(const struct probe_node *node, unsigned int bit)
{
	if (tc_probe_bits(node, "UEMsk") & BIT(bit))
		return "masked";
	if (!tc_probe_has(node, "UESvrt"))
		return "severity unknown";
	return tc_probe_get(node, "UESvrt") & BIT(bit) ? "fatal" : "not fatal";
}

/* The log counts only while the error that the First Error Pointer names is still set. */
static const char *logged_error(const struct probe_node *node)
{
	unsigned int first = tc_probe_get(node, "AERCap.FirstErrorPointer");
	bool logs = BIT(first) == PCI_ERR_UNC_COMP_TIME && tc_probe_bits(node, "AERCap.HdrLogCap");

	if (!(tc_probe_get(node, "UESta") & BIT(first)))
		return NULL;
	for (const struct log_error *row = tc_errors; row->status == LOG_AER_UNCORRECTABLE; row++)
		if (row->bit == first && (row->logs_header || logs))
			return row->name;
	return NULL;
}

/* False if no header was ever logged. Each register holds a DW as the specification draws it. */
bool tc_probe_header_log(const struct probe_node *node, struct probe_log *log)
{
	unsigned int aer = tc_snapshot_capability(&node->config, ECAP(PCI_EXT_CAP_ID_ERR));
	u32 any = 0;

	if (!tc_probe_has(node, "HeaderLog3") || !tc_probe_has(node, "UESta") ||
	    !tc_probe_has(node, "AERCap.FirstErrorPointer"))
		return false;
	for (unsigned int at = 0; at < sizeof(log->wire); at += 4) {
		u32 dw = tc_snapshot_read(&node->config, aer + PCI_ERR_HEADER_LOG + at, 4);

		put_unaligned_be32(dw, log->wire + at);
		any |= dw;
	}
	/* The link may have changed its mode since. But lspci does not print the log's own bit. */
	log->flit = tc_probe_bits(node, tc_probe_has(node, "AERCap.TLPLogFlit") ?
					"AERCap.TLPLogFlit" : "LnkSta2.FltMode");
	log->error = logged_error(node);
	log->severity = tc_probe_error_severity(node,
						tc_probe_get(node, "AERCap.FirstErrorPointer"));
	return any;
}

/* "lane 3", or "lanes 0 3" */
const char *tc_probe_lanes(u32 lanes, char text[PROBE_TEXT_SIZE])
{
	int length = scnprintf(text, PROBE_TEXT_SIZE, "lane%s", lanes & (lanes - 1) ? "s" : "");

	for (; lanes; lanes &= lanes - 1)
		length += scnprintf(text + length, PROBE_TEXT_SIZE - length, " %u",
				    (unsigned int)__ffs(lanes));
	return text;
}

/* "3 correctable (RxErr 1, BadTLP 2)" */
const char *tc_probe_counts(const struct probe_counter *counter, enum counter_kind kind,
			    char text[PROBE_TEXT_SIZE])
{
	int length = scnprintf(text, PROBE_TEXT_SIZE, "%llu %s", counter->total,
			       tc_probe_class_names(BIT(kind)));

	for (u64 left = counter->errors; left; left &= left - 1)
		length += scnprintf(text + length, PROBE_TEXT_SIZE - length, "%s%s %llu%s",
				    left == counter->errors ? " (" : ", ",
				    tc_errors[__ffs64(left)].name, counter->count[__ffs64(left)],
				    left & (left - 1) ? "" : ")");
	return text;
}

/* For bits of %PROBE_ERROR_CLASSES */
const char *tc_probe_class_names(u32 classes)
{
	static const char *const names[] = {
		"no", "correctable", "non-fatal", "correctable and non-fatal", "fatal",
		"correctable and fatal", "uncorrectable", "all"
	};

	return names[classes];
}

/* The classes for which it sends a message. SERR# Enable also turns the uncorrectable ones on. */
u32 tc_probe_classes_sent(const struct probe_node *node)
{
	u32 classes = tc_probe_need(node, "DevCtl", PROBE_ERROR_CLASSES);

	if (classes != PROBE_ERROR_CLASSES && tc_probe_need(node, "COMMAND.SERR", 1))
		classes |= PCI_EXP_DEVCTL_NFERE | PCI_EXP_DEVCTL_FERE;
	return classes;
}

/* The classes of message for which a root port raises an interrupt or a system error. */
u32 tc_probe_classes_heeded(const struct probe_node *root)
{
	u32 classes = tc_probe_need(root, "RootCmd", PROBE_ERROR_CLASSES);

	if (classes != PROBE_ERROR_CLASSES)
		classes |= tc_probe_need(root, "RootCtl", PROBE_ERROR_CLASSES);
	return classes;
}
