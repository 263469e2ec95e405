// SPDX-License-Identifier: GPL-2.0-only
/* What both printers of an exchange need to know of it. */
#include "render/exchange.h"
#include "tlp/text.h"

/* Up to eight bytes are a little-endian number; more stay bytes, as data= takes them. */
static void format_value(const struct tlpcraft_exchange *exchange, char *text, size_t size)
{
	size_t count = exchange->data_size;
	u8 reversed[sizeof(u64)];

	if (count > sizeof(reversed)) {
		tlp_format_bytes(text, size, exchange->data, count);
		return;
	}
	for (size_t i = 0; i < count; i++)
		reversed[i] = exchange->data[count - 1 - i];
	tlp_format_bytes(stpcpy(text, "0x"), size - 2, reversed, count);
}

/* Only during the exchange's callback. @flags are those that it was sent with. */
void render_prepare_exchange(struct shown *shown, const struct tlpcraft *tc,
			     const struct tlpcraft_exchange *exchange, u32 flags)
{
	shown->exchange = exchange;
	shown->request = *tc->request;
	shown->asked_kind = tc->request->kind;
	shown->value = exchange->data_size ? shown->digits : NULL;
	shown->error = tlpcraft_exchange_error(exchange, &shown->words) ? &shown->words : NULL;
	shown->on_fabric = tc_handle_is_fabric(tc);
	shown->trace = flags & TLPCRAFT_F_TRACE;
	/* -w and explore ask for events too, and those are not for showing. */
	shown->events = shown->trace ? U32_MAX : BIT(TLPCRAFT_EVENT_WAITS);
	shown->explain = false;
	if (exchange->data_size)
		format_value(exchange, shown->digits, sizeof(shown->digits));
	if (exchange->request != exchange->asked)
		tlp_parse(&shown->request, exchange->request, exchange->request_size);
}
