// SPDX-License-Identifier: GPL-2.0-only
/* Raising edu's MSI, waiting for it and acknowledging it, beside the same through vfio-pci. */
#include <fcntl.h>
#include <linux/pci_regs.h>
#include <linux/vfio.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <tlpcraft/claim.h>
#include <unistd.h>

#include "bench/bench.h"

#define ROUNDS		8
#define EDU_STATUS	0x24
#define EDU_RAISE	0x60
#define EDU_ACKNOWLEDGE	0x64

/* A second edu, for the peer. QEMU finds a BAR in one step, however many bridges are above it. */
#define PEER		"0000:08:00.0"

static const char plug_peer[] =
	"set -e; modprobe -a vfio-pci vfio_iommu_type1\n"
	"qemu-monitor device_add edu,bus=spare,id=peer\n"
	"until echo vfio-pci >" SYSFS PEER "/driver_override &&\n"
	"      echo " PEER " >/sys/bus/pci/drivers/vfio-pci/bind; do sleep 0.1; done 2>/dev/null\n"
	"ln -s /dev/vfio/$(basename $(readlink " SYSFS PEER "/iommu_group)) /dev/vfio/peer\n";
static const char unplug_peer[] =
	"set -e; rm /dev/vfio/peer; qemu-monitor device_del peer\n"
	"while [ -e " SYSFS PEER " ]; do sleep 0.1; done\n";

/**
 * struct vfio - the peer's way to its edu
 * @container: /dev/vfio/vfio
 * @group: its IOMMU group
 * @device: the function
 * @event: counts its MSIs
 * @registers: BAR 0
 */
struct vfio {
	int container;
	int group;
	int device;
	int event;
	u32 *registers;
};

/**
 * struct rounds - both sides' devices, and the interrupts that each has taken
 * @tc: the handle
 * @function: our edu
 * @fd: its claim
 * @vfio: the peer's
 * @ours: our count
 * @peer: the peer's
 */
struct rounds {
	struct tlpcraft *tc;
	struct tlpcraft_function function;
	int fd;
	struct vfio vfio;
	u64 ours;
	u64 peer;
};

static int checked(long result, const char *what)
{
	if (result < 0)
		err(1, "%s", what);
	return (int)result;
}

static off_t region_offset(const struct vfio *vfio, u32 index)
{
	struct vfio_region_info region = { .argsz = sizeof(region), .index = index };

	checked(ioctl(vfio->device, VFIO_DEVICE_GET_REGION_INFO, &region), "vfio's region");
	return (off_t)region.offset;
}

static void enable_msi(struct vfio *vfio)
{
	u16 command = htole16(PCI_COMMAND_MEMORY | PCI_COMMAND_MASTER);
	size_t size = sizeof(struct vfio_irq_set) + sizeof(vfio->event);
	struct vfio_irq_set *set = need(calloc(1, size), "memory");

	checked(pwrite(vfio->device, &command, sizeof(command),
		       region_offset(vfio, VFIO_PCI_CONFIG_REGION_INDEX) + PCI_COMMAND),
		"the Command register");
	vfio->event = checked(eventfd(0, 0), "an eventfd");
	set->argsz = size;
	set->flags = VFIO_IRQ_SET_DATA_EVENTFD | VFIO_IRQ_SET_ACTION_TRIGGER;
	set->index = VFIO_PCI_MSI_IRQ_INDEX;
	set->count = 1;
	memcpy(set->data, &vfio->event, sizeof(vfio->event));
	checked(ioctl(vfio->device, VFIO_DEVICE_SET_IRQS, set), "vfio's MSI");
	free(set);
}

static void open_vfio(struct vfio *vfio)
{
	run_program((const char *[]){ "sh", "-c", plug_peer, NULL }, stderr);
	vfio->container = checked(open("/dev/vfio/vfio", O_RDWR), "vfio");
	vfio->group = checked(open("/dev/vfio/peer", O_RDWR), "vfio's group");
	checked(ioctl(vfio->group, VFIO_GROUP_SET_CONTAINER, &vfio->container), "vfio's container");
	checked(ioctl(vfio->container, VFIO_SET_IOMMU, VFIO_TYPE1v2_IOMMU), "vfio's IOMMU");
	vfio->device = checked(ioctl(vfio->group, VFIO_GROUP_GET_DEVICE_FD, PEER), PEER);
	enable_msi(vfio);
	vfio->registers = mmap(NULL, SZ_4K, PROT_READ | PROT_WRITE, MAP_SHARED, vfio->device,
			       region_offset(vfio, VFIO_PCI_BAR0_REGION_INDEX));
	if (vfio->registers == MAP_FAILED)
		err(1, "vfio's BAR");
}

static void close_vfio(const struct vfio *vfio)
{
	munmap(vfio->registers, SZ_4K);
	close(vfio->device);
	close(vfio->event);
	close(vfio->group);
	close(vfio->container);
	run_program((const char *[]){ "sh", "-c", unplug_peer, NULL }, stderr);
}

static void write_one(struct rounds *r, u64 offset)
{
	const struct tlpcraft_range range = { &r->function, 0, offset, 4 };
	const u32 one = htole32(1);

	must(tlpcraft_write(r->tc, NULL, &range, &one, &failure));
}

static void library_rounds(void *context)
{
	struct rounds *r = context;
	struct tlpcraft_report report;

	for (int i = 0; i < ROUNDS; i++) {
		write_one(r, EDU_RAISE);
		must(tlpcraft_claim_wait_fd(r->tc, r->fd, &report, &failure));
		write_one(r, EDU_ACKNOWLEDGE);
		r->ours += report.nr_interrupts == 1 ? report.interrupt[0].count : 0;
	}
}

static void vfio_rounds(void *context)
{
	struct rounds *r = context;
	u32 *registers = r->vfio.registers;
	eventfd_t count;

	for (int i = 0; i < ROUNDS; i++) {
		__atomic_store_n(&registers[EDU_RAISE / 4], htole32(1), __ATOMIC_RELAXED);
		checked(eventfd_read(r->vfio.event, &count), "the eventfd");
		__atomic_store_n(&registers[EDU_ACKNOWLEDGE / 4], htole32(1), __ATOMIC_RELAXED);
		r->peer += count;
	}
}

static bool all_taken_and_acknowledged(void *context)
{
	struct rounds *r = context;
	const struct tlpcraft_range range = { &r->function, 0, EDU_STATUS, 4 };
	bool all = r->ours == ROUNDS && r->peer == ROUNDS;
	u32 status;

	must(tlpcraft_read(r->tc, NULL, &range, &status, &failure));
	r->ours = 0;
	r->peer = 0;
	return all && !status &&
	       !__atomic_load_n(&r->vfio.registers[EDU_STATUS / 4], __ATOMIC_RELAXED);
}

WORKLOAD(bench_interrupt, "interrupt")
{
	struct tlpcraft_claim claim = { .irq = TLPCRAFT_IRQ_MSI };
	struct rounds r = { .tc = open_target(TLPCRAFT_HOST) };
	struct tlpcraft_report report;

	open_vfio(&r.vfio);
	must(tlpcraft_find(r.tc, EDU, &r.function, &failure));
	must(tlpcraft_claim_make(r.tc, NULL, &r.function, &claim, &failure));
	r.fd = tlpcraft_claim_open(r.tc, &r.function, 0, &failure);
	must(r.fd);
	duel_run(&(struct duel){
		.row = row, .unit = "interrupt", .turns = 1001, .of_times = true,
		.ours = { library_rounds, ROUNDS }, .peer = { vfio_rounds, ROUNDS },
		.agree = all_taken_and_acknowledged, .context = &r,
	});
	close(r.fd);
	must(tlpcraft_claim_release(r.tc, &r.function, &report, &failure));
	tlpcraft_close(r.tc);
	close_vfio(&r.vfio);
}
