// SPDX-License-Identifier: GPL-2.0-only
/* Finding and clearing a function's error status. */
#include "lib/ops/jobs/work.h"

#define DEVSTA_ERRORS \
	(PCI_EXP_DEVSTA_CED | PCI_EXP_DEVSTA_NFED | PCI_EXP_DEVSTA_FED | PCI_EXP_DEVSTA_URD)
#define STATUS_ERRORS	(GENMASK(15, 11) | PCI_STATUS_PARITY)

/* DPC's status is not here: to clear that brings a link up. */
static const struct {
	const char *name;
	u32 errors;
} registers[] = {
	{ "STATUS", STATUS_ERRORS },
	{ "SEC_STATUS", STATUS_ERRORS },
	{ "CB_SEC_STATUS", STATUS_ERRORS },
	{ "DevSta", DEVSTA_ERRORS },
	{ "UESta", U32_MAX },
	{ "CESta", U32_MAX },
	{ "AER.RootSta", GENMASK(6, 0) },
	{ "LaneErrStat", U32_MAX },
};

_Static_assert(ARRAY_SIZE(registers) * sizeof(struct error_status) ==
	       sizeof_field(struct error_list, status), "each register needs room in the list");

/* The log is valid while the status bit that the First Error Pointer names is set. */
static void find_header(const struct snapshot *config, struct error_list *list)
{
	unsigned int aer = tc_snapshot_capability(config, ECAP(PCI_EXT_CAP_ID_ERR));
	u32 first = PCI_ERR_CAP_FEP(tc_snapshot_read(config, aer + PCI_ERR_CAP, 4));

	if (!aer || !(tc_snapshot_read(config, aer + PCI_ERR_UNCOR_STATUS, 4) & BIT(first)))
		return;
	for (size_t i = 0; i < ARRAY_SIZE(list->header); i++) {
		list->header[i] = tc_snapshot_read(config, aer + PCI_ERR_HEADER_LOG + 4 * i, 4);
		list->has_header |= !!list->header[i];
	}
}

int tc_errors_find(const struct device_job *job, struct error_list *list,
		   struct tlpcraft_error *error)
{
	const struct work work = { .job = job, .error = error };
	struct snapshot config;
	int err = tc_work_permit(&work, &job->function) ?:
		  tc_work_snapshot(&work, &job->function, &config);

	*list = (struct error_list){};
	if (err)
		return err;
	for (size_t i = 0; i < ARRAY_SIZE(registers); i++) {
		const char *name = registers[i].name;
		struct register_ref ref[2];
		u32 value;

		if (!tc_snapshot_get(&config, name, &value) || !(value & registers[i].errors))
			continue;
		list->status[list->count] = (struct error_status){
			.name = name,
			.offset = tc_register_find(name, &config.capabilities, ref),
			.set = value & registers[i].errors,
		};
		list->status[list->count++].reg = ref->reg;
	}
	find_header(&config, list);
	return 0;
}

int tc_errors_clear(const struct device_job *job, struct error_list *list,
		    struct tlpcraft_error *error)
{
	const struct work work = { .job = job, .error = error };
	struct error_status *const end = list->status + list->count;
	int err = 0;

	if (tc_work_is_dry(&work))
		return 0;
	for (struct error_status *status = list->status; !err && status < end; status++)
		err = tc_work_write(&work, &job->function, status->offset, status->reg->size,
				    status->set);
	for (struct error_status *status = list->status; !err && status < end; status++) {
		err = tc_work_read(&work, &job->function, status->offset, status->reg->size,
				   &status->left);
		status->left &= status->set;
	}
	return err;
}
