// SPDX-License-Identifier: GPL-2.0-only
/* Turns the result of a request into an error. */
#include "lib/base/tlp_text.h"
#include "lib/target/handle.h"
#include "target/reason.h"

static enum tlpcraft_severity severity_of(const struct tlpcraft_result *result)
{
	if (result->outcome == TLPCRAFT_REFUSED)
		return TLPCRAFT_DENIED;
	return tlpcraft_result_failed(result) ? TLPCRAFT_FAILED : TLPCRAFT_OK;
}

bool tlpcraft_exchange_error(const struct tlpcraft_exchange *exchange,
			     struct tlpcraft_error *error)
{
	const struct tlpcraft_result *result = exchange->result;
	const struct tlpcraft_cause *cause = exchange->cause;

	error->severity = severity_of(result);
	if (cause) {
		tc_error_cause(error, 0, error->severity, cause);
	} else if (error->severity && result->outcome == TLPCRAFT_COMPLETED) {
		tc_error_set(error, 0, error->severity, "status", "the completer answered: %s",
			     tc_status_title(result->status));
	} else if (error->severity) {
		const char *outcome = tlpcraft_outcome_name(result->outcome);

		tc_error_set(error, 0, error->severity, outcome, "the request ended as %s",
			     outcome);
	}
	return cause || error->severity;
}

/**
 * tc_exchange_went_wrong() - check an exchange whose data or effect will be relied on
 * @exchange: a request that has ended
 * @wanted: the bytes that its completions must carry; 0 not to count them
 * @error: filled if it went wrong
 *
 * Return: true if it failed, or if its data is poisoned or short.
 */
bool tc_exchange_went_wrong(const struct tlpcraft_exchange *exchange, u32 wanted,
			    struct tlpcraft_error *error)
{
	const struct tlpcraft_result *result = exchange->result;

	if (tlpcraft_result_failed(result))
		return tlpcraft_exchange_error(exchange, error);
	if (result->flags & TLPCRAFT_R_POISONED)
		return tc_error_set(error, -EIO, TLPCRAFT_FAILED, "poisoned",
				    "a completion was poisoned, so its data is known to be bad");
	if (wanted && result->outcome == TLPCRAFT_COMPLETED && exchange->data_size != wanted)
		return tc_error_set(error, -EIO, TLPCRAFT_FAILED, "short-read",
				    "%zu bytes came of %u asked for", exchange->data_size, wanted);
	return false;
}
