// SPDX-License-Identifier: GPL-2.0-only
/* decode on a long kernel log, beside grep. */
#include "bench/bench.h"

#define LOG_MB		200
#define LINES_PER_TLP	1000
#define NEAR_PERCENT	3
#define PORT		"pcieport 0000:00:1c.0: "

/* Each is followed by a number. Some name PCI devices or errors, or hold hex, as real ones do. */
static const char *const noise[] = {
	"usb 1-4: new high-speed USB device using xhci_hcd, number ",
	"EXT4-fs (nvme0n1p2): mounted filesystem with ordered data mode. Quota mode: none, id ",
	"audit: type=1400 apparmor=\"STATUS\" operation=\"profile_load\" name=\"man_filter\" pid=",
	"e1000e 0000:00:1f.6 eth0: NIC Link is Up 1000 Mbps Full Duplex, Flow Control: Rx/Tx ",
	"[UFW BLOCK] IN=eth0 OUT= SRC=192.0.2.7 DST=192.0.2.1 LEN=60 TTL=52 PROTO=TCP SPT=",
	"nvme 0000:03:00.0: I/O tag 12 (a00c) opcode 0x2 QID 4 timeout, completion polled ",
	"RAX: 0000000000000000 RBX: ffff8881003a8000 RCX: 00000000000",
	"systemd[1]: Started session-4.scope - Session of User root, number ",
	"I/O error, dev sda, op 0x0:(READ) flags 0x80700 phys_seg 1 prio class 2, sector ",
	"wlan0: associated with 02:00:5e:10:00:01 (capab=0x1411 status=0), aid=",
};

/* These have words of a report in them, and are none. */
static const char *const near_misses[] = {
	"EDAC MC0: 1 CE corrected memory read on DIMM_A1, page ",
	"tlp[812]: Applying TLP power save settings, profile ",
	"pcieport 0000:00:1d.0: DPC: enabled with IRQ ",
};

static const char *const report[] = {
	PORT "PCIe Bus Error: severity=Uncorrectable (Non-Fatal), type=Transaction Layer",
	PORT "  device [8086:a110] error status/mask=00100000/00010000",
	PORT "   [20] UnsupReq               (First)",
};

/**
 * struct search - a log, and what each side has printed about it
 * @path: the log
 * @headers: how many are in it
 * @peak_kib: the most memory that decode has had
 * @ours: decode's output
 * @peer: grep's
 */
struct search {
	char path[32];
	unsigned long headers;
	long peak_kib;
	FILE *ours;
	FILE *peer;
};

static const char *noise_for(unsigned int number)
{
	if (number % 100 < NEAR_PERCENT)
		return near_misses[number / 100 % ARRAY_SIZE(near_misses)];
	return noise[number % ARRAY_SIZE(noise)];
}

/* Returns the line's size. */
static int write_line(FILE *log, unsigned long line)
{
	unsigned long until_header = LINES_PER_TLP - 1 - line % LINES_PER_TLP;
	int size = fprintf(log, "[%5lu.%06lu] ", line / 100, line % 100 * 9973);

	if (!until_header)
		return size + fprintf(log, PORT "  TLP Header: 40000001 0000000f %08lx 00000000\n",
				      0xfe600000 + 4 * (line / LINES_PER_TLP));
	if (until_header <= ARRAY_SIZE(report))
		return size + fprintf(log, "%s\n", report[ARRAY_SIZE(report) - until_header]);
	return size + fprintf(log, "%s%u\n", noise_for(PATTERN(line) >> 16), PATTERN(line) >> 16);
}

/* Returns how many headers it holds. */
static unsigned long write_log(FILE *log)
{
	unsigned long line = 0;

	for (long size = 0; size < LOG_MB * 1000000L || line % LINES_PER_TLP; line++)
		size += write_line(log, line);
	if (fflush(log) || ferror(log))
		err(1, "writing the log");
	return line / LINES_PER_TLP;
}

static void call_decode(void *context)
{
	struct search *s = context;
	long kib = run_program((const char *[]){ "tlpcraft", "decode", s->path, NULL }, s->ours);

	s->peak_kib = max_t(long, s->peak_kib, kib);
}

static void call_grep(void *context)
{
	struct search *s = context;

	run_program((const char *[]){ "grep", "-c", "TLP Header", s->path, NULL }, s->peer);
}

/* Each header has an address of its own, which decode must show in its turn. */
static unsigned long count_decoded(FILE *output)
{
	unsigned long count = 0;
	char line[256], wanted[32];

	fseek(output, 0, SEEK_SET);
	while (fgets(line, sizeof(line), output)) {
		scnprintf(wanted, sizeof(wanted), "4 bytes to 0x%lx", 0xfe600000 + 4 * count);
		count += !!strstr(line, wanted);
	}
	return count;
}

static bool same_count(void *context)
{
	struct search *s = context;
	char number[32];
	bool same;

	fseek(s->peer, 0, SEEK_SET);
	same = fgets(number, sizeof(number), s->peer) && strtoul(number, NULL, 10) == s->headers &&
	       count_decoded(s->ours) == s->headers;
	empty_file(s->ours);
	empty_file(s->peer);
	return same;
}

WORKLOAD(bench_decode, "decode")
{
	struct search s = { .ours = scratch_file(NULL), .peer = scratch_file(NULL) };
	FILE *log = scratch_file(s.path);

	s.headers = write_log(log);
	duel_run(&(struct duel){
		.row = row, .unit = "log", .turns = 7, .clock = cpu_seconds,
		.ours = { call_decode, 1 }, .peer = { call_grep, 1 },
		.agree = same_count, .context = &s,
	});
	printf("%s-memory\t%f\tresident at most, for %lu headers\n", row,
	       (double)s.peak_kib / SZ_1K, s.headers);
	fclose(log);
	fclose(s.ours);
	fclose(s.peer);
}
