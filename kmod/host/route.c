// SPDX-License-Identifier: GPL-2.0-only
/*
 * Routing, as a root complex does it: config by ID, memory and I/O by bus address;
 * or by name, where a batch names a BAR.
 * No lock is held yet, so whatever is found here is checked again under one.
 */
#include <linux/ioport.h>
#include <linux/mm.h>

#include "host/job.h"

/**
 * struct search - one pass over all functions
 * @job: the request
 * @claims: tells whether a function takes it, and with which BAR
 * @route: the first function that does
 * @domain: the domain of the first function seen
 * @seen: @domain is known
 * @other_domain: a second domain in which a function takes it, or -1
 */
struct search {
	const struct host_job *job;
	bool (*claims)(struct pci_dev *pdev, const struct host_job *job, u8 *bar);
	struct host_route *route;
	int domain;
	bool seen;
	int other_domain;
};

static bool claims_address(struct pci_dev *pdev, const struct host_job *job, u8 *bar)
{
	unsigned long type = job->space == TLPCRAFT_SPACE_IO ? IORESOURCE_IO : IORESOURCE_MEM;

	for (*bar = 0; *bar < PCI_STD_NUM_BARS; ++*bar) {
		const struct resource *res = &pdev->resource[*bar];

		if (resource_type(res) == type && host_bar_assigned(pdev, *bar) &&
		    host_first(job) - pci_bus_address(pdev, *bar) < resource_size(res))
			return true;
	}
	return false;
}

static int take_if_bus(struct device *dev, void *found)
{
	struct pci_dev *bridge = to_pci_dev(dev->parent);

	if (dev->class != bridge->bus->dev.class || to_pci_bus(dev)->self != bridge)
		return 0;
	*(struct pci_bus **)found = to_pci_bus(get_device(dev));
	return 1;
}

/*
 * A bridge's secondary bus, with a reference; or NULL. pdev->subordinate cannot be used, since it
 * is freed under a lock that we must not take.
 */
struct pci_bus *host_get_bus_below(struct pci_dev *pdev)
{
	struct pci_bus *bus = NULL;

	if (pci_is_bridge(pdev))
		device_for_each_child(&pdev->dev, &bus, take_if_bus);
	return bus;
}

/* The request's bus, with a reference, if @pdev is on it or is the bridge to it. */
static struct pci_bus *get_bus_beside(struct pci_dev *pdev, const struct host_job *job)
{
	u8 number = PCI_BUS_NUM(tlp_target(&job->tlp));
	struct pci_bus *bus;

	if (pdev->bus->number == number)
		return to_pci_bus(get_device(&pdev->bus->dev));
	bus = host_get_bus_below(pdev);
	if (!bus || bus->number == number)
		return bus;
	put_device(&bus->dev);
	return NULL;
}

static bool claims_bus(struct pci_dev *pdev, const struct host_job *job, u8 *bar)
{
	struct pci_bus *bus = get_bus_beside(pdev, job);

	if (bus)
		put_device(&bus->dev);
	return bus;
}

/* Returns nonzero to end the pass. */
static int visit(struct device *dev, void *context)
{
	struct search *search = context;
	const struct tlpcraft_batch *batch = search->job->batch;
	struct host_route *route = search->route;
	struct pci_dev *pdev = to_pci_dev(dev);
	int domain = pci_domain_nr(pdev->bus);
	u8 bar = TLPCRAFT_NO_BAR;

	if (tlpcraft_given(batch, DOMAIN) && domain != batch->domain)
		return 0;
	if (!search->seen)
		search->domain = domain;
	search->seen = true;
	if (domain != search->domain)
		route->only_domain = false;

	if ((route->pdev && domain == route->domain) || !search->claims(pdev, search->job, &bar))
		return 0;
	if (route->pdev) {
		search->other_domain = domain;
		return 1;
	}
	route->pdev = pci_dev_get(pdev);
	route->domain = domain;
	route->bar = bar;
	return tlpcraft_given(batch, DOMAIN);
}

/* False if a function of @other_domain claims the request too. The route is then given up. */
static bool is_unambiguous(struct host_job *job, const struct host_route *route, int other_domain)
{
	if (!route->pdev)
		return true;

	job->result.domain = route->domain;
	if (other_domain < 0)
		return true;
	pci_dev_put(route->pdev);
	job->cause.arg[0] = min_t(u32, route->domain, other_domain);
	job->cause.arg[1] = max_t(u32, route->domain, other_domain);
	job->result.domain = job->cause.arg[0];
	return host_refuse(job, NULL, TLPCRAFT_REASON_AMBIGUOUS_DOMAIN);
}

/* False if two domains claim the request. Else @route has the claimant, or NULL. */
static bool find_claimant(struct host_job *job, struct host_route *route,
			  bool (*claims)(struct pci_dev *, const struct host_job *, u8 *))
{
	struct search search = { .job = job, .claims = claims, .route = route, .other_domain = -1 };

	*route = (struct host_route){ .only_domain = true };
	bus_for_each_dev(&pci_bus_type, NULL, &search, visit);
	return is_unambiguous(job, route, search.other_domain);
}

/* The same for the function that has @id. */
static inline bool find_by_id(struct host_job *job, u16 id, u8 bar, struct host_route *route)
{
	bool any_domain = !tlpcraft_given(job->batch, DOMAIN);
	struct host_match match = { .domain = job->batch->domain, .other_domain = -1 };

	*route = (struct host_route){ .pdev = host_lookup(id, any_domain, &match), .bar = bar };
	route->domain = match.domain;
	return is_unambiguous(job, route, match.other_domain);
}

static bool is_ram(u64 address)
{
	return address == (resource_size_t)address &&
	       region_intersects(address, 1, IORESOURCE_SYSTEM_RAM, IORES_DESC_NONE) ==
	       REGION_INTERSECTS;
}

/*
 * Finds the function that claims the request. A config request that none claims
 * gives true and a route without a function, since --force can still send it.
 */
bool host_route(struct host_job *job, struct host_route *route)
{
	if (job->space == TLPCRAFT_SPACE_CONFIG)
		return find_by_id(job, tlp_target(&job->tlp), TLPCRAFT_NO_BAR, route);
	if (!find_claimant(job, route, claims_address))
		return false;
	if (route->pdev)
		return true;

	job->cause.arg[0] = host_first(job);
	host_name_space(job);
	if (job->space == TLPCRAFT_SPACE_MEMORY && is_ram(host_first(job)))
		return host_unsupported(job, NULL, TLPCRAFT_REASON_RAM);
	return host_unsupported(job, NULL, TLPCRAFT_REASON_NO_BAR);
}

/* Finds the function whose BAR the batch names. The request's address is not used. */
bool host_route_by_name(struct host_job *job, struct host_route *route)
{
	job->result.function = job->batch->bar.id;
	if (!find_by_id(job, job->batch->bar.id, job->batch->bar.bar, route))
		return false;
	return route->pdev || host_refuse(job, NULL, TLPCRAFT_REASON_GONE);
}

/**
 * host_find_bus() - find the bus of a function that Linux does not know
 * @job: a config request
 * @anchor: receives the bridge to that bus or a function on it, with a reference.
 *	While that is held, the bus's config accessors cannot go away.
 *
 * Return: the bus, with a reference; or NULL, and the request has ended.
 */
struct pci_bus *host_find_bus(struct host_job *job, struct pci_dev **anchor)
{
	struct host_route route;
	struct pci_bus *bus;

	if (!find_claimant(job, &route, claims_bus))
		return NULL;

	bus = route.pdev ? get_bus_beside(route.pdev, job) : NULL;
	if (!bus) {
		pci_dev_put(route.pdev);
		host_unsupported(job, NULL, TLPCRAFT_REASON_UNKNOWN_BUS);
		return NULL;
	}
	*anchor = route.pdev;
	return bus;
}
