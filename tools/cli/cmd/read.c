// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft read: registers and fields, one request each. */
#include "cli/access/exchange.h"
#include "cli/access/place.h"
#include "cli/access/rom.h"
#include "cli/claim.h"
#include "cli/command.h"
#include "cli/each.h"
#include "render/fields.h"

/**
 * struct reading - one PLACE, from the check until its answer has been shown
 * @call: whose argument it is
 * @place: parsed
 * @column: under "all" and -q, keeps the value for the function's line, or is empty; else NULL
 */
struct reading {
	struct cli_call *call;
	struct place place;
	char *column;
};

static void print_value(struct reading *reading, u64 value, const char *text)
{
	const struct place *place = &reading->place;
	struct cli_call *call = reading->call;

	if (reading->column)
		scnprintf(reading->column, REGISTER_TEXT_SIZE, "%s", text);
	if (!cli_wants_text(call) || reading->column)
		return;
	if (cli_is_brief(call))
		printf("%s%s ", cli_lead(call), cli_printable(call, place->text));
	puts(text);
	if (call->flags.quiet || !tc_place_is_register(place))
		return;
	if (call->flags.explain)
		render_field_bits(stdout, &place->ref, value);
	else if (!place->ref.field)
		render_fields(stdout, place->ref.reg, value);
}

static bool read_done(void *context, const struct tlpcraft_exchange *exchange)
{
	struct reading *reading = context;
	const struct place *place = &reading->place;
	bool answered = exchange->data_size == place->size;
	u64 value = answered ? tc_register_from_bytes(exchange->data, place->size) : 0;
	struct exchange_view view = { .no_value = answered, .may_be_brief = true };
	char text[REGISTER_TEXT_SIZE];
	bool go_on;

	if (answered)
		tc_place_value_text(place, value, text);
	if (answered && place->ref.field) {
		view.value = text;
		/* The field is known, and -q shows no other bits. */
		view.no_remark = reading->call->flags.quiet && exchange->cause &&
				 exchange->cause->reason == TLPCRAFT_REASON_PARTLY_IN_TEXT;
	}
	if (cli_wants_json(reading->call))
		view.extra = render_fields_json(place, answered ? &value : NULL);
	go_on = cli_show_exchange(reading->call, exchange, &view);
	if (answered)
		print_value(reading, value, text);
	return go_on;
}

static int read_check(struct cli_call *call, struct tlpcraft_error *error)
{
	struct reading *readings = cli_alloc(call, (call->argc - 1) * sizeof(*readings));
	int err = 0;

	call->parsed = readings;
	for (int i = 0; !err && i < call->argc - 1; i++) {
		readings[i].call = call;
		if (call->selection && call->flags.quiet)
			readings[i].column = cli_alloc(call, REGISTER_TEXT_SIZE);
		err = cli_place_parse(call, call->argv[i + 1], &readings[i].place, error) ?:
		      tc_place_check_read(&readings[i].place, error);
	}
	return err;
}

static int read_without_tlp(struct reading *reading, const struct cli_located *at,
			    struct tlpcraft_error *error)
{
	char text[REGISTER_TEXT_SIZE];
	u64 value;
	int err = at->range.bar == ROM_BAR ? cli_rom_read(reading->call, at, &value, error) :
					     cli_buffer_read(reading->call, at, &value, error);

	if (err || cli_flag(reading->call, TLPCRAFT_F_DRY_RUN))
		return err;
	tc_place_value_text(&reading->place, value, text);
	print_value(reading, value, text);
	return 0;
}

static int read_one(struct reading *reading, struct cli_located *at, struct tlpcraft_error *error)
{
	if (reading->column)
		reading->column[0] = '\0';
	if (at->range.bar == TLPCRAFT_BUFFER || at->range.bar == ROM_BAR)
		return read_without_tlp(reading, at, error);
	return tc_place_check_known(&reading->place, at->tc, &at->range, &at->options, error) ?:
	       tc_range_queue(at->tc, &at->options, &at->range, NULL, read_done, reading, error);
}

/* A function's line under "all" and -q. A value that could not be read keeps its column. */
static int print_line(struct cli_call *call, struct tlpcraft_error *error)
{
	const struct reading *readings = call->parsed;
	int err = cli_flush(call, error);

	fputs(call->argv[0], stdout);
	for (int i = 0; i < call->argc - 1; i++)
		printf(" %s", readings[i].column[0] ? readings[i].column : "-");
	putchar('\n');
	return err;
}

static int read_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct reading *readings = call->parsed;
	struct cli_located at;
	int err;

	/* A read can have side effects, so none is made unless the function has every place. */
	err = cli_place_locate(call, &readings[0].place, &at, error) ?:
	      cli_check_has(call, &at.range, error);
	for (int i = 1; !err && i < call->argc - 1; i++)
		err = tc_place_resolve(&readings[i].place, at.tc, &at.options, &at.function,
				       &at.range, error) ?: cli_check_has(call, &at.range, error);

	for (int i = 0; !err && i < call->argc - 1; i++) {
		if (call->argc > 2)
			err = cli_place_locate(call, &readings[i].place, &at, error);
		err = err ?: read_one(&readings[i], &at, error);
	}
	if (!err && readings->column && cli_wants_text(call))
		return print_line(call, error);
	return err;
}

static const struct cli_command read_command = {
	.name = "read",
	.arguments = "DEVICE PLACE...",
	.summary = "read registers or fields, in config space or in a BAR",
	.help = "A PLACE is one of these, in any case:\n"
		"  3c  CAP_EXP+8  ECAP_VNDR+4@1   a hex offset in config space or in a capability, as in setpci\n"
		"  COMMAND  DevCtl  AER.RootSta   a register, as setpci or lspci names it\n"
		"  DevCtl.MaxPayload              one of its fields\n"
		"  bar0  bar2+1000                a hex offset in a BAR\n"
		"  buffer  buffer+1000            a hex offset in the buffer of a claimed function\n"
		"  rom  rom+18                    a hex offset in the expansion ROM\n"
		"  MSI-X[1].Data  MSI-X.1.Masked  a vector's Address, AddressHigh, Data, Masked or Pending\n"
		"  NAME  NAME.FIELD               a register or field of a map: see 'map --help'\n"
		"A suffix .b, .w, .l or .q makes it one aligned access of 1, 2, 4 or 8 bytes. Without one,\n"
		"a register has its own size, and an offset 4 bytes. An offset of letters alone needs 0x or\n"
		"a suffix: 0xcc, cc.l. --explain adds each field's bits.\n"
		"\n"
		"Examples:\n"
		"  tlpcraft read 03:00.0 VENDOR_ID bar0+8\n"
		"  tlpcraft read 03:00.0 DevCtl\n"
		"  tlpcraft read -q 03:00.0^ LnkSta.Speed LnkSta.Width\n"
		"  tlpcraft read -b all:type=root-port LnkSta\n"
		"  tlpcraft read -t sim 03:00.0 bar0+10.q\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 2,
	.max_args = CLI_ANY_NUMBER,
	.takes_device = true,
	.many = MANY_EACH,
	.queues = true,
	.reads_rom = true,
	.check = read_check,
	.run = read_run,
};

CLI_COMMAND(read_command);
