// SPDX-License-Identifier: GPL-2.0-only
/*
 * A claim's interrupts, which are counted until somebody takes them.
 *
 * INTx is a level, and only the user knows how to acknowledge it. The handler therefore sets
 * Interrupt Disable, and that is cleared again once Interrupt Status is seen to be clear.
 */
#include <linux/interrupt.h>
#include <linux/msi.h>

#include "host/claim/claim.h"
#include "tracepoints/trace.h"

static void count(struct host_vector *vector)
{
	struct host_claim *claim = vector->claim;

	vector->count++;
	vector->time_ns = ktime_get_ns();
	trace_tlpcraft_interrupt(claim->name, tlpcraft_irq_name(claim->info.irq),
				 vector - claim->vectors);
	wake_up_all(&claim->waiters);
}

static irqreturn_t handle_msi(int irq, void *context)
{
	struct host_vector *vector = context;

	spin_lock(&vector->claim->irq_lock);
	count(vector);
	spin_unlock(&vector->claim->irq_lock);
	return IRQ_HANDLED;
}

/* On a shared line, another device's interrupt finds our Interrupt Status still set. */
static irqreturn_t handle_intx(int irq, void *context)
{
	struct host_vector *vector = context;
	struct host_claim *claim = vector->claim;
	bool asserted;

	spin_lock(&claim->irq_lock);
	asserted = pci_check_and_mask_intx(claim->pdev);
	if (asserted && !claim->masked) {
		WRITE_ONCE(claim->masked, true);
		count(vector);
	}
	spin_unlock(&claim->irq_lock);
	return IRQ_RETVAL(asserted);
}

/* The caller has the function's config lock, and keeps the claim live. */
void host_claim_rearm(struct host_claim *claim)
{
	if (!READ_ONCE(claim->masked))
		return;
	spin_lock_irq(&claim->irq_lock);
	if (claim->masked && pci_check_and_unmask_intx(claim->pdev))
		WRITE_ONCE(claim->masked, false);
	spin_unlock_irq(&claim->irq_lock);
}

enum tlpcraft_reason host_claim_choose_irq(struct host_claim *claim, struct tlpcraft_cause *cause)
{
	struct pci_dev *pdev = claim->pdev;
	bool has_msi = pci_msi_enabled() && !pdev->no_msi;
	const int has[TLPCRAFT_IRQ_NONE] = {
		[TLPCRAFT_IRQ_MSIX] = has_msi ? pci_msix_vec_count(pdev) : 0,
		[TLPCRAFT_IRQ_MSI] = has_msi ? pci_msi_vec_count(pdev) : 0,
		[TLPCRAFT_IRQ_INTX] = pdev->pin && !pdev->broken_intx_masking,
	};
	enum tlpcraft_reason reason = tlpcraft_claim_choose_irq(&claim->info, has, cause);

	if (claim->info.irq == TLPCRAFT_IRQ_INTX)
		claim->info.pin = pdev->pin;
	return reason;
}

static void note_guarded(struct host_claim *claim)
{
	struct host_guarded *guarded = claim->guarded;
	struct pci_dev *pdev = claim->pdev;
	u32 table;

	if (pdev->msi_cap)
		*guarded++ = (struct host_guarded){
			TLPCRAFT_SPACE_CONFIG, pdev->msi_cap, 4 * host_msi_dws(claim),
			"the MSI registers",
		};
	if (!pdev->msix_cap)
		return;
	*guarded++ = (struct host_guarded){
		TLPCRAFT_SPACE_CONFIG, pdev->msix_cap, PCI_CAP_MSIX_SIZEOF, "the MSI-X registers",
	};
	pci_read_config_dword(pdev, pdev->msix_cap + PCI_MSIX_TABLE, &table);
	if (pdev->msix_enabled)
		*guarded = (struct host_guarded){
			TLPCRAFT_SPACE_MEMORY,
			pci_bus_address(pdev, table & PCI_MSIX_TABLE_BIR) +
			(table & PCI_MSIX_TABLE_OFFSET),
			pci_msix_vec_count(pdev) * PCI_MSIX_ENTRY_SIZE, "the MSI-X table",
		};
}

/* The name of the guarded registers among these bytes, or NULL. */
const char *host_claim_guards(const struct host_claim *claim, enum tlpcraft_space space, u64 first,
			      u64 last)
{
	for (size_t i = 0; i < ARRAY_SIZE(claim->guarded); i++) {
		const struct host_guarded *guarded = &claim->guarded[i];

		if (guarded->size && guarded->space == space && last >= guarded->first &&
		    first < guarded->first + guarded->size)
			return guarded->name;
	}
	return NULL;
}

/* INTx is enabled only when its handler is there. */
static int request_vectors(struct host_claim *claim)
{
	bool intx = claim->info.irq == TLPCRAFT_IRQ_INTX;
	int vectors = claim->info.vectors, err = 0;
	struct pci_dev *pdev = claim->pdev;

	if (!intx)
		err = pci_alloc_irq_vectors(pdev, vectors, vectors,
					    claim->info.irq == TLPCRAFT_IRQ_MSI ? PCI_IRQ_MSI :
										  PCI_IRQ_MSIX);
	else if (!pdev->irq)
		err = -ENOTCONN;
	if (err < 0)
		return err;

	for (; claim->requested < vectors; claim->requested++) {
		struct host_vector *vector = &claim->vectors[claim->requested];

		vector->claim = claim;
		vector->irq = pci_irq_vector(pdev, claim->requested);
		err = request_irq(vector->irq, intx ? handle_intx : handle_msi,
				  intx ? IRQF_SHARED : 0, KBUILD_MODNAME, vector);
		if (err)
			return err;
	}
	if (intx)
		pci_intx(pdev, 1);
	return 0;
}

enum tlpcraft_reason host_claim_request_irqs(struct host_claim *claim, struct tlpcraft_cause *cause)
{
	int err;

	if (claim->info.irq == TLPCRAFT_IRQ_NONE)
		return TLPCRAFT_REASON_NONE;
	claim->vectors = kvcalloc(claim->info.vectors, sizeof(*claim->vectors), HOST_CLAIM_GFP);
	err = claim->vectors ? request_vectors(claim) : -ENOMEM;
	if (err)
		return tlpcraft_because(cause, TLPCRAFT_REASON_VECTORS_REFUSED,
					tlpcraft_irq_title(claim->info.irq), -err,
					claim->info.vectors);
	note_guarded(claim);
	return TLPCRAFT_REASON_NONE;
}

void host_claim_free_irqs(struct host_claim *claim)
{
	struct pci_dev *pdev = claim->pdev;

	if (!claim->vectors)
		return;
	pci_intx(pdev, 0);
	while (claim->requested--)
		free_irq(claim->vectors[claim->requested].irq, &claim->vectors[claim->requested]);
	pci_free_irq_vectors(pdev);
	/* Turning MSI off has turned INTx on. */
	pci_intx(pdev, 0);
}

bool host_claim_irq_pending(struct host_claim *claim, u32 vector)
{
	bool pending = false;

	spin_lock_irq(&claim->irq_lock);
	for (u32 i = 0; i < claim->info.vectors && !pending; i++)
		pending = claim->vectors[i].count && (vector == TLPCRAFT_ANY_VECTOR || vector == i);
	spin_unlock_irq(&claim->irq_lock);
	return pending;
}

/* The message changes with the interrupt's affinity, so it is looked up each time. */
static void describe_message(const struct host_claim *claim, struct tlpcraft_interrupt *interrupt)
{
	struct msi_msg message;

	if (!IS_ENABLED(CONFIG_PCI_MSI) || claim->info.irq == TLPCRAFT_IRQ_INTX)
		return;
	get_cached_msi_msg(claim->vectors[interrupt->vector].irq, &message);
	interrupt->address = (u64)message.address_hi << 32 | message.address_lo;
	/* MSI has one message, in whose low bits the function puts the vector. */
	interrupt->data = message.data |
			  (claim->info.irq == TLPCRAFT_IRQ_MSI ? interrupt->vector : 0);
}

static bool take(struct host_claim *claim, u32 number, struct tlpcraft_reply *reply)
{
	struct host_vector *vector = &claim->vectors[number];
	struct tlpcraft_interrupt interrupt = { .vector = number };

	spin_lock_irq(&claim->irq_lock);
	interrupt.count = vector->count;
	interrupt.time_ns = vector->time_ns;
	vector->count = 0;
	spin_unlock_irq(&claim->irq_lock);
	if (!interrupt.count)
		return false;
	describe_message(claim, &interrupt);
	return !tlpcraft_reply_put(reply, TLPCRAFT_A_INTERRUPT, &interrupt, sizeof(interrupt));
}

/* The caller has the claim's lock, and has seen that it is live. */
void host_claim_take_irqs(struct host_claim *claim, const struct tlpcraft_claim_call *call,
			  struct tlpcraft_reply *reply)
{
	u32 first = claim->next_vector, taken = 0;

	/* A reset has the config lock, and so has a request, which re-arms when it ends. */
	if (READ_ONCE(claim->masked) && pci_cfg_access_trylock(claim->pdev)) {
		host_claim_rearm(claim);
		pci_cfg_access_unlock(claim->pdev);
	}

	claim->next_vector = 0;
	for (u32 i = 0; i < claim->info.vectors; i++) {
		u32 vector = (first + i) % claim->info.vectors;

		if (taken == TLPCRAFT_MAX_TAKEN) {
			claim->next_vector = vector;
			return;
		}
		taken += tlpcraft_wants_vector(call, vector) && take(claim, vector, reply);
	}
}
