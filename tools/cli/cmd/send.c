// SPDX-License-Identifier: GPL-2.0-only
/* send: submit one TLP as it is, and show its completions. */
#include "cli/access/exchange.h"
#include "cli/command.h"
#include "lib/base/build.h"
#include "lib/trace/log/log.h"
#include "tlp/text.h"

#define LOGGED_HEADER	16

/**
 * struct packet - what is to be sent
 * @any_tag: no tag was chosen, so the target may pick a free one
 * @size: bytes in @wire
 * @wire: the TLP
 */
struct packet {
	bool any_tag;
	int size;
	u8 wire[TLP_MAX_SIZE];
};

static int from_fields(const struct cli_call *call, const struct tlpcraft_function *from,
		       struct packet *packet, struct tlpcraft_error *error)
{
	enum tlp_field sender = TLP_F_REQUESTER;
	struct tlp_spec spec;
	int err = tc_build_spec((const char *const *)call->argv, &spec, error);

	if (err)
		return err;
	if (tlp_kinds[spec.kind].class == TLP_COMPLETION)
		sender = TLP_F_COMPLETER;
	if (from && !tlp_spec_has(&spec, sender))
		tlp_spec_put(&spec, sender, from->id);

	packet->any_tag = !tlp_spec_has(&spec, TLP_F_TAG) && !tlp_spec_has(&spec, TLP_F_ECRC);
	packet->size = tc_build_wire(&spec, call->flags.request.flags, packet->wire, error);
	return packet->size < 0 ? packet->size : 0;
}

static int read_hex(const struct cli_call *call, struct packet *packet,
		    struct tlpcraft_error *error)
{
	for (int i = 0; i < call->argc; i++) {
		int size = tlp_parse_bytes(call->argv[i], packet->wire + packet->size,
					   sizeof(packet->wire) - packet->size);

		if (size == -ERANGE)
			return tc_error_input(error, "bad-tlp", "%s", tlp_parse_strerror(-E2BIG));
		if (size < 0) {
			tc_error_input(error, "bad-hex", "'%.60s' is not hex bytes", call->argv[i]);
			return tc_error_fix(error, size,
					    "give each byte as two digits, in wire order");
		}
		packet->size += size;
	}
	return 0;
}

/*
 * A log keeps four DWs of any header and no digest. That is enough to replay a
 * request without data: drop the junk after a 3DW header, and compute the digest again.
 */
static void trim_logged_header(struct tlp *tlp, struct packet *packet)
{
	if (tlp_has_data(tlp) || tlp->nr_prefixes || packet->size > LOGGED_HEADER)
		return;
	/* With the size that it promises, it is a whole TLP, and its digest is meant. */
	if (!tlp->data_size && tlp->has_ecrc == !!tlp_flag(tlp, TLP_TD))
		return;
	tlp->data_size = 0;
	if (tlp_flag(tlp, TLP_TD))
		tlp_add_ecrc(tlp);
	packet->size = (int)tlp_encode(tlp, packet->wire);
}

static int from_hex(const struct cli_call *call, struct packet *packet,
		    struct tlpcraft_error *error)
{
	struct tlp tlp;
	int err = read_hex(call, packet, error);

	if (err)
		return err;
	err = tlp_parse(&tlp, packet->wire, packet->size);
	if (err)
		return tc_error_input(error, "bad-tlp", "%s", tlp_parse_strerror(err));
	if (cli_flag(call, TLPCRAFT_F_MALFORMED))
		return 0;

	trim_logged_header(&tlp, packet);
	err = tc_build_check(&tlp, 0, error);
	if (err && tlp.data_size < tlp_payload_size(&tlp))
		return tc_error_fix(error, err, "add the %u bytes of payload, which no log keeps",
				    tlp_payload_size(&tlp));
	return err;
}

/**
 * struct replay - the headers found in a piece of a log
 * @count: how many
 * @last: the last of them
 * @wire: its bytes
 */
struct replay {
	unsigned int count;
	struct trace_record last;
	u8 wire[TLP_MAX_SIZE];
};

static void keep_record(void *context, const struct trace_record *record)
{
	struct replay *replay = context;

	if (!record->size)
		return;
	replay->count++;
	tc_record_copy(&replay->last, replay->wire, record);
}

static void read_log(const struct cli_call *call, struct replay *replay)
{
	struct log_regions *regions = cli_need(tc_regions_create());
	struct log_reader *reader = cli_need(tc_log_create(regions, 0, keep_record, replay));

	for (int i = 0; i < call->argc; i++) {
		tc_log_feed(reader, call->argv[i], strlen(call->argv[i]));
		tc_log_feed(reader, " ", 1);
	}
	tc_log_finish(reader);
	free(reader);
	free(regions);
}

/* Unlike bare hex, a log's line says that its last word is no payload. */
static int from_log(const struct cli_call *call, struct packet *packet,
		    struct tlpcraft_error *error)
{
	struct replay replay = {};
	struct tlp *tlp = &replay.last.tlp;

	read_log(call, &replay);
	if (replay.count != 1 || replay.last.type != RECORD_TLP) {
		tc_error_input(error, "bad-tlp", "that is not one logged header of a non-flit TLP");
		return tc_error_fix(error, -EINVAL, "see what it holds with: tlpcraft decode");
	}
	if (tlp->data_size < tlp_payload_size(tlp)) {
		tc_error_input(error, "no-payload", "the log kept no payload for this %s",
			       tlp_name(tlp));
		return tc_error_fix(error, -EINVAL,
				    "send the fields that decode --json gives, and data=");
	}
	if (tlp_flag(tlp, TLP_TD) && !tlp->has_ecrc)
		tlp_add_ecrc(tlp);
	packet->size = (int)tlp_encode(tlp, packet->wire);
	return tc_build_check(tlp, call->flags.request.flags, error);
}

static bool is_log(const struct cli_call *call)
{
	if (tlp_kind_by_name(call->argv[0]) != TLP_UNDEFINED)
		return false;
	for (int i = 0; i < call->argc; i++)
		if (strcasestr(call->argv[i], "Header"))
			return true;
	return false;
}

static int make_packet(const struct cli_call *call, const struct tlpcraft_function *from,
		       struct packet *packet, struct tlpcraft_error *error)
{
	const char *first = call->argv[0];

	packet->any_tag = false;
	packet->size = 0;
	if (is_log(call))
		return from_log(call, packet, error);
	if (isdigit((unsigned char)first[0]) || !first[strspn(first, "0123456789abcdefABCDEF, ")])
		return from_hex(call, packet, error);
	return from_fields(call, from, packet, error);
}

static int check_send(struct cli_call *call, struct tlpcraft_error *error)
{
	struct packet packet;

	return make_packet(call, NULL, &packet, error);
}

static bool send_done(void *call, const struct tlpcraft_exchange *exchange)
{
	return cli_show_exchange(call, exchange, NULL);
}

static int run_send(struct cli_call *call, struct tlpcraft_error *error)
{
	struct tlpcraft *tc = cli_target(call, error);
	struct tlpcraft_options options = call->flags.request;
	struct packet packet;
	int err;

	if (!tc)
		return -ENODEV;
	err = make_packet(call, options.has_from ? tc_device_by_index(tc, options.from) : NULL,
			  &packet,
			  error);
	if (err)
		return err;

	if (packet.any_tag)
		options.flags |= TLPCRAFT_F_ANY_TAG;
	return tlpcraft_queue(tc, &options, packet.wire, packet.size, send_done, call, error);
}

static const struct cli_command send_command = {
	.name = "send",
	.arguments = "KIND FIELD=VALUE... | HEX...",
	.summary = "submit one TLP, never split, and show its completions",
	.help = "KIND and the fields are those of build. HEX is a whole TLP in wire order, so\n"
		"what follows a write's header is written. To replay a request from a log, give\n"
		"the line with its label. On the host a request becomes the CPU accesses that it\n"
		"describes; what a CPU cannot choose is listed as not sent.\n"
		"\n"
		"Examples:\n"
		"  tlpcraft -t sim send MRd address=80001000 bytes=512 tag=5\n"
		"  tlpcraft -t sim send FetchAdd address=80000000 value=1 --trace\n"
		"  tlpcraft send 05000001 0000000f 03000000\n"
		"  tlpcraft send 'TLP Header: 00000001 0000000f fe600008 00000000'\n",
	.group = CLI_GROUP_PACKETS,
	.min_args = 1,
	.max_args = CLI_ANY_NUMBER,
	.queues = true,
	.check = check_send,
	.run = run_send,
};

CLI_COMMAND(send_command);
