// SPDX-License-Identifier: GPL-2.0-only
/* What a check is told of the link. */
#include "lib/trace/check/check.h"
#include "tlp/text.h"

int tc_check_parse(struct check_options *options, const struct settings *settings,
		   struct tlpcraft_error *error)
{
	const char *tcs = tc_setting(settings, "tcs"), *timeout = tc_setting(settings, "timeout");
	u64 mps = 0, mrrs = 0, rcb = 0, mapped = 0xff;
	int err = tc_setting_size(settings, "mps", 128, SZ_4K, &mps, error) ?:
		  tc_setting_size(settings, "mrrs", 128, SZ_4K, &mrrs, error) ?:
		  tc_setting_size(settings, "rcb", 64, 128, &rcb, error);

	if (err)
		return err;
	if (tcs && (tlp_parse_hex(tcs, &mapped) || mapped > 0xff || !(mapped & 1)))
		return tc_setting_refuse(settings, "tcs", "a byte in hex, with bit 0 set for TC0",
					 error);
	if (timeout && tlp_parse_duration(timeout, &options->timeout_ns))
		return tc_setting_refuse(settings, "timeout", "a time, such as 10ms or 1.5s",
					 error);
	options->link.mps = mps;
	options->link.mrrs = mrrs;
	options->link.rcb = rcb;
	options->link.unmapped_tcs = ~mapped;
	options->link.no_prefixes = tc_setting(settings, "no-prefixes");
	options->whole = tc_setting(settings, "whole");
	return 0;
}
