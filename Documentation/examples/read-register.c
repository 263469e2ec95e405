// SPDX-License-Identifier: GPL-2.0-only
/* Print a register or a field: read-register host 03:00.0 LnkSta.Width */
#include <inttypes.h>
#include <stdio.h>
#include <tlpcraft/device.h>

int main(int argc, char **argv)
{
	struct tlpcraft_device *device = NULL;
	struct tlpcraft_error error;
	struct tlpcraft *tc;
	uint64_t value;
	int ret = -1;

	if (argc != 4) {
		fputs("usage: read-register TARGET DEVICE PLACE\n", stderr);
		return TLPCRAFT_BAD_INPUT;
	}
	tc = tlpcraft_open(argv[1], &error);
	if (tc)
		device = tlpcraft_device_open(tc, argv[2], NULL, &error);
	if (device)
		ret = tlpcraft_device_read(device, argv[3], &value, &error);
	if (ret >= 0)
		printf("0x%" PRIx64 "\n", value);
	/* A failure, or a remark on the value */
	if (ret)
		fprintf(stderr, "%s%s%s\n", error.message, *error.fix ? "; " : "", error.fix);
	tlpcraft_device_close(device);
	tlpcraft_close(tc);
	return ret < 0 ? (int)error.severity : 0;
}
