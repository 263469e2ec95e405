// SPDX-License-Identifier: GPL-2.0-only
/* Claims behind an IOMMU, as race_claim.h describes. races.c has those without one. */
#include "race_claim.h"

#define STUB	PCI "drivers/pci-stub/"
#define EDU_IDS	"1234 11e8"

static int reset_function(void)
{
	await_driver();
	return write_file(in_sysfs("reset"), "1");
}

/* The port is in the function's IOMMU group. */
static int remove_port(void)
{
	await_driver();
	return remove_and_rescan(SYS("02:02.0") "remove");
}

static int kill_clients(void)
{
	for (int i = 0; i < CLIENTS; i++) {
		int status;

		pause_up_to(50);
		if (kill(clients->pid[i], SIGKILL) || waitpid(clients->pid[i], &status, 0) < 0)
			return -errno;
		if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGKILL)
			return -EPROTO;
		start_client(i);
	}
	return 0;
}

/*
 * pci-stub slips in as soon as it can, perhaps while a release is under way. The last unbind
 * fails if we have unbound it meanwhile.
 */
static int bind_another_driver(void)
{
	int err = unbind_ours();

	while (!err && write_file(STUB "bind", "0000:" EDU))
		unbind_from("tlpcraft");
	await_clients();
	return err ?: unbind_from("pci-stub");
}

FIXTURE_VARIANT_ADD(claim_race, unbind) { unbind_ours, EDU, 10 };
FIXTURE_VARIANT_ADD(claim_race, reset) { reset_function, EDU, 8 };
FIXTURE_VARIANT_ADD(claim_race, function_removal) { remove_function, E1000E, 2 };
FIXTURE_VARIANT_ADD(claim_race, port_removal) { remove_port, EDU, 2 };
FIXTURE_VARIANT_ADD(claim_race, clients_are_killed) { kill_clients, EDU, 4 };
FIXTURE_VARIANT_ADD(claim_race, rmmod) { reload_module, EDU, 2 };

/* By its IDs, since an override would keep claims out. */
FIXTURE_VARIANT_ADD(claim_race, another_driver) {
	bind_another_driver, EDU, 5,
	.before = "modprobe pci-stub; cd " STUB "; echo " EDU_IDS " >new_id; "
		  "echo 0000:" EDU " >unbind",
	.after = "echo " EDU_IDS " >" STUB "remove_id",
};

TEST_HARNESS_MAIN
