// SPDX-License-Identifier: GPL-2.0-only
/* Topologies: one that is accepted enumerates, and lists every function that it describes. */
#include "fuzz/fuzz.h"
#include "lib/target/topology.h"

/* configfs shows a setting as it can be typed again. */
static void assert_settings_read_back(const struct fabric_settings *settings)
{
	struct fabric_settings again = {};
	char text[FABRIC_VALUE_SIZE];
	struct fabric_error error;

	for (enum fabric_key key = 0; key < FABRIC_NR_KEYS; key++) {
		if (!(settings->given & BIT_ULL(key)))
			continue;
		assert(fabric_settings_get(settings, key, text, sizeof(text)) > 0);
		assert(!fabric_settings_set(&again, key, text, &error));
		assert(again.value[key] == settings->value[key]);
	}
}

static void assert_lists(struct tlpcraft_target *target, unsigned int count)
{
	static u32 buffer[TLPCRAFT_MAX_REPLY_SIZE / sizeof(u32)];
	struct tlpcraft_reply reply = { (u8 *)buffer, sizeof(buffer) };
	u64 cursor = 0;

	assert(!target->ops->list(target, TLPCRAFT_ANY_ID, &cursor, &reply));
	assert(reply.used == count * tlpcraft_record_room(sizeof(struct tlpcraft_function)));
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	FILE *stream = input_stream(data, size);
	struct tlpcraft_error error = {};
	struct topology *topology = tc_topology_read(stream, "input", &error);
	struct tlpcraft_target *target = topology ? tc_topology_create(topology, &error) : NULL;

	for (unsigned int i = 0; topology && i < topology->count; i++)
		assert_settings_read_back(&topology->specs[i].settings);
	if (target) {
		assert_lists(target, topology->count);
		target->ops->release(target);
	} else {
		assert_explained(&error);
	}
	free(topology);
	fclose(stream);
	return 0;
}
