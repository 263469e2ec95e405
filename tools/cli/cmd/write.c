// SPDX-License-Identifier: GPL-2.0-only
/* tlpcraft write: registers, or by reading them first parts of them. */
#include "cli/access/assignment.h"
#include "cli/access/exchange.h"
#include "cli/claim.h"
#include "cli/command.h"
#include "cli/each.h"
#include "render/fields.h"

static bool show(void *context, const struct tlpcraft_exchange *exchange)
{
	const struct assignment *assignment = context;
	struct exchange_view view = { .no_value = true, .may_be_brief = true };

	if (cli_wants_json(assignment->call))
		view.extra = render_fields_json(&assignment->write.place, NULL);
	return cli_show_exchange(assignment->call, exchange, &view);
}

static void print_briefly(struct cli_call *call, const struct place_write *write)
{
	const struct place *place = &write->place;
	char text[REGISTER_TEXT_SIZE];

	printf("%s%s %s %s", cli_lead(call), cli_printable(call, place->text),
	       cli_flag(call, TLPCRAFT_F_DRY_RUN) ? "would be set to" : "set to",
	       tc_place_value_text(place, write->bits, text));
	if (tc_place_value_is_partial(place, &write->value) && !cli_flag(call, TLPCRAFT_F_DRY_RUN))
		printf(" (was %s)", tc_place_value_text(place, write->read, text));
	putchar('\n');
}

static bool write_done(void *context, const struct tlpcraft_exchange *exchange)
{
	struct assignment *assignment = context;
	struct cli_call *call = assignment->call;

	assignment->made = !tlpcraft_result_failed(exchange->result);
	if (assignment->made && cli_is_brief(call))
		print_briefly(call, &assignment->write);
	return show(assignment, exchange);
}

static void say_how_to_clear(struct cli_call *call, const struct place_write *write)
{
	const struct place *place = &write->place;

	cli_warn(call,
		 "0 leaves %s as it is, since 1 clears its bits; use: tlpcraft write %s %s 0x%llx",
		 place->text, call->argv[0], place->text,
		 write->clears_nothing >> __ffs64(tc_place_mask(place)));
}

/* Once for each word, and not for each function. A rehearsal shows nothing. */
static void say_bits_are_unread(struct assignment *assignment)
{
	struct cli_call *call = assignment->call;

	if (!assignment->warned)
		cli_warn(call, "a dry run reads nothing, so the bits to keep are shown as 0");
	assignment->warned = !call->session->silent;
}

static int queue_write(struct assignment *assignment, struct tlpcraft_error *error)
{
	struct place_write *write = &assignment->write;
	struct cli_call *call = assignment->call;
	u8 data[sizeof(u64)];
	int err = tc_write_merge(write, call->session->tc, error);

	if (err)
		return err;
	if (write->range.bar == TLPCRAFT_BUFFER) {
		err = cli_buffer_write(call, &write->options, &write->range, write->bits, error);
		assignment->made = !err;
		return err;
	}
	if (tc_place_value_is_partial(&write->place, &write->value) &&
	    cli_flag(call, TLPCRAFT_F_DRY_RUN))
		say_bits_are_unread(assignment);
	put_unaligned_le64(write->bits, data);
	return tc_range_queue(call->session->tc, &write->options, &write->range, data, write_done,
			      assignment, error);
}

static int write_one(struct assignment *assignment, struct tlpcraft_error *error)
{
	struct cli_call *call = assignment->call;
	int err = queue_write(assignment, error);

	if (!err && assignment->write.clears_nothing)
		say_how_to_clear(call, &assignment->write);
	if (err || !cli_option(call, "verify") || cli_flag(call, TLPCRAFT_F_DRY_RUN))
		return err;
	err = cli_flush(call, error);
	if (err || !assignment->made)
		return err;
	return tc_write_verify(&assignment->write, call->session->tc, error);
}

/* Nothing is written unless the function has every place, and would take every value. */
static int prepare(struct cli_call *call, const struct tlpcraft_function *function,
		   struct tlpcraft_error *error)
{
	struct assignment *first = call->parsed;
	struct tlpcraft *tc = call->session->tc;
	int err = 0;

	for (struct assignment *it = first; !err && it; it = it->next) {
		it->call = call;
		it->made = false;
		it->write.show = show;
		it->write.context = it;
		err = tc_write_prepare(&it->write, tc, &call->flags.request, function, error) ?:
		      cli_check_has(call, &it->write.range, error);
		if (!err && cli_option(call, "verify"))
			err = tc_write_check_verify(&it->write, tc, error);
	}
	for (struct assignment *it = first; !err && it; it = it->next)
		if (it != first)
			err = tc_write_rehearse(&it->write, tc, error);
	return err;
}

static void print_values(struct cli_call *call)
{
	char text[REGISTER_TEXT_SIZE];

	fputs(call->argv[0], stdout);
	for (const struct assignment *it = call->parsed; it; it = it->next) {
		tc_place_value_text(&it->write.place, it->write.bits, text);
		printf(" %s", it->made ? text : "-");
	}
	putchar('\n');
}

/* Waits for the writes only if there is more to say. */
static int finish(struct cli_call *call, struct tlpcraft_error *error)
{
	struct cli_session *session = call->session;
	bool fleeting = session->tc->type == TARGET_SIM && !session->scripted && !session->warned &&
			!cli_flag(call, TLPCRAFT_F_DRY_RUN);
	bool listed = call->selection && call->flags.quiet && cli_wants_text(call);
	const struct assignment *first = call->parsed;
	int err = fleeting || listed ? cli_flush(call, error) : 0;

	if (!first || !first->made)
		return err;
	if (listed)
		print_values(call);
	if (fleeting) {
		cli_warn(call,
			 "this write does not last: a sim ends with its command; use 'shell' or 'run'");
		session->warned = true;
	}
	return err;
}

static int write_run(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft *tc = cli_target(call, error);
	struct tlpcraft_function function;
	int err;

	if (!tc)
		return -ENODEV;
	err = tc_device_select(tc, call->device, &function, error) ?:
	      prepare(call, &function, error);
	for (struct assignment *it = call->parsed; !err && it; it = it->next)
		err = write_one(it, error);
	return err ?: finish(call, error);
}

static int write_check(struct cli_call *call, struct tlpcraft_error *error)
{
	int err = cli_assignments_parse(call, error);

	for (const struct assignment *it = call->parsed; !err && it; it = it->next)
		if (cli_option(call, "verify"))
			err = tc_place_check_read(&it->write.place, error);
	return err;
}

static const struct cli_option write_options[] = {
	{ "verify", 0, NULL, "read each place back, and exit with 1 if it differs" },
	{}
};

static const struct cli_command write_command = {
	.name = "write",
	.arguments = "DEVICE PLACE VALUE[:MASK] | DEVICE PLACE=VALUE[:MASK]...",
	.summary = "write registers or fields, in config space or in a BAR",
	.help =
	"PLACE is as for 'read', but an offset in config space needs a width, as in 3c.b, unless a\n"
	"4-byte register lies there. A VALUE or MASK is one digit, or says its radix: 0x1c, 0n28.\n"
	"A field also takes its meaning: 512B, 4K, Gen3, D3hot. For a claimed function, @buffer+OFFSET is\n"
	"a bus address in its buffer, and @buffer.lo+OFFSET and @buffer.hi+OFFSET are its 32-bit halves.\n"
	"\n"
	"PLACE=VALUE is setpci's form. For a register or an offset, VALUE and MASK are then hex, and\n"
	"values with commas between them fill the registers that follow.\n"
	"\n"
	"With a MASK, or for a field, the register is read first, and both requests are shown. Its other\n"
	"bits are written back as they were, but known write-1-to-clear bits as 0, which leaves them set.\n"
	"\n"
	"Examples:\n"
	"  tlpcraft write 05:00.0 bar0+4 0x12345678\n"
	"  tlpcraft write 05:00.0 COMMAND.Mem 1\n"
	"  tlpcraft write 05:00.0 COMMAND=2:6 3c.b=0b\n"
	"  tlpcraft write all:class=0108 DevCtl.MaxReadReq 4K --verify --force\n",
	.group = CLI_GROUP_DEVICES,
	.min_args = 2,
	.max_args = CLI_ANY_NUMBER,
	.options = write_options,
	.takes_device = true,
	.many = MANY_CHANGED,
	.queues = true,
	.check = write_check,
	.run = write_run,
};

CLI_COMMAND(write_command);
