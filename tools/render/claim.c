// SPDX-License-Identifier: GPL-2.0-only
/* A claim, its interrupts and its blocked DMA, as text or as JSON. */
#include "render/claim.h"
#include "render/tlp.h"
#include "tlp/text.h"

#define COUNT_SIZE	24

static const char *size_text(const struct tlpcraft_claim *claim, char text[COUNT_SIZE])
{
	tlp_format_count(text, COUNT_SIZE, claim->size);
	return text;
}

static const char *vectors_text(const struct tlpcraft_claim *claim, char text[COUNT_SIZE])
{
	if (claim->irq == TLPCRAFT_IRQ_NONE)
		return "no vectors";
	if (claim->irq == TLPCRAFT_IRQ_INTX)
		scnprintf(text, COUNT_SIZE, "INT%c", 'A' + (claim->pin - 1U) % 4);
	else
		scnprintf(text, COUNT_SIZE, "%u %s vector%s", claim->vectors,
			  tlpcraft_irq_title(claim->irq), plural(claim->vectors));
	return text;
}

void render_claim(FILE *out, const struct tlpcraft_claim *claim)
{
	char text[COUNT_SIZE];

	fprintf(out, "  buffer      %s", size_text(claim, text));
	if (render_claim_has_address(claim))
		fprintf(out, " at bus address 0x%llx", claim->address);
	fputs("\n  DMA         ", out);
	if (claim->flags & TLPCRAFT_CLAIM_CONFINED)
		fprintf(out, "confined by the IOMMU, in group %u\n", claim->group);
	else
		render_line(out, COLOUR_RED,
			    "not confined: a wrong address can overwrite any memory");
	fprintf(out, "  interrupts  %s; ", vectors_text(claim, text));
	if (claim->flags & TLPCRAFT_CLAIM_IRQ_CONFINED)
		fputs("confined by interrupt remapping\n", out);
	else
		render_line(out, COLOUR_YELLOW,
			    "not confined: a stray write can raise any interrupt");
}

const char *render_claim_summary(const struct tlpcraft_claim *claim, char text[TEXT_SIZE])
{
	char size[COUNT_SIZE], vectors[COUNT_SIZE];
	int at = scnprintf(text, TEXT_SIZE, "%s buffer at 0x%llx, %s, ", size_text(claim, size),
			   claim->address, vectors_text(claim, vectors));

	if (claim->flags & TLPCRAFT_CLAIM_CONFINED)
		scnprintf(text + at, TEXT_SIZE - at, "confined in IOMMU group %u", claim->group);
	else
		scnprintf(text + at, TEXT_SIZE - at, "not confined");
	return text;
}

static struct json_object *result_for(const char *type, const struct tlpcraft_claim *claim)
{
	struct json_object *object = render_result(type);

	render_put_function(object, "device", claim->domain, claim->id);
	return object;
}

struct json_object *render_claim_json(const struct tlpcraft_claim *claim)
{
	struct json_object *object = result_for("claim", claim);

	if (render_claim_has_address(claim))
		render_put_format(object, "address", "0x%llx", claim->address);
	render_put_number(object, "size", claim->size);
	render_put_bool(object, "confined", claim->flags & TLPCRAFT_CLAIM_CONFINED);
	render_put_bool(object, "irq_confined", claim->flags & TLPCRAFT_CLAIM_IRQ_CONFINED);
	if (claim->group != TLPCRAFT_NO_GROUP)
		render_put_number(object, "group", claim->group);
	render_put_string(object, "irq", tlpcraft_irq_name(claim->irq));
	render_put_number(object, "vectors", claim->vectors);
	return object;
}

const char *render_interrupt_text(const struct tlpcraft_claim *claim,
				  const struct tlpcraft_interrupt *interrupt, char text[TEXT_SIZE])
{
	char pin[COUNT_SIZE];
	int at;

	if (claim->irq == TLPCRAFT_IRQ_INTX)
		at = scnprintf(text, TEXT_SIZE, "%s of ", vectors_text(claim, pin));
	else
		at = scnprintf(text, TEXT_SIZE, "%s vector %u of ", tlpcraft_irq_title(claim->irq),
			       interrupt->vector);
	at += tlpcraft_format_function(text + at, TEXT_SIZE - at, claim->domain, claim->id);
	scnprintf(text + at, TEXT_SIZE - at, ": %llu interrupt%s", interrupt->count,
		  plural(interrupt->count));
	return text;
}

void render_interrupt(FILE *out, const struct tlpcraft_claim *claim,
		      const struct tlpcraft_interrupt *interrupt, bool explain)
{
	char text[TEXT_SIZE];
	struct tlp tlp;
	u8 payload[4];

	tc_interrupt_tlp(claim, interrupt, &tlp, payload);
	render_tlp(out, "<", &tlp, "reconstructed");
	render_tlp_details(out, &tlp, explain);
	fprintf(out, "%s\n", render_interrupt_text(claim, interrupt, text));
}

struct json_object *render_interrupt_json(const struct tlpcraft_claim *claim,
					  const struct tlpcraft_interrupt *interrupt)
{
	struct json_object *object = result_for("interrupt", claim), *packet = render_result("tlp");
	struct tlp tlp;
	u8 payload[4];

	render_put_string(object, "mode", tlpcraft_irq_name(claim->irq));
	render_put_number(object, "vector", interrupt->vector);
	render_put_number(object, "count", interrupt->count);
	render_put_time(object, interrupt->time_ns);
	render_put_string(object, "origin", "reconstructed");
	tc_interrupt_tlp(claim, interrupt, &tlp, payload);
	render_put_tlp(packet, &tlp);
	render_put(object, "tlp", packet);
	return object;
}

void render_dma_fault(const struct tlpcraft_claim *claim, const struct tlpcraft_dma_fault *fault,
		      struct tlpcraft_error *words)
{
	char text[UPSTREAM_TEXT_SIZE];

	tc_error_set(words, 0, tc_dma_is_error(fault) ? TLPCRAFT_FAILED : TLPCRAFT_OK,
		     tc_dma_fault_rule(fault), "%s", tc_dma_fault_text(claim, fault, text));
	if (tc_dma_was_dropped(fault))
		tc_error_fix(words, 0,
			     "it logs only a few in 5 s, so wait that long before the next try");
	else if (claim->size)
		tc_error_fix(words, 0, "keep its addresses within @buffer, which is 0x%llx-0x%llx",
			     claim->address, claim->address + claim->size - 1);
	else
		tc_error_fix(words, 0, "keep its addresses within @buffer");
}

struct json_object *render_dma_fault_json(const struct tlpcraft_claim *claim,
					  const struct tlpcraft_dma_fault *fault)
{
	struct json_object *object = result_for("finding", claim);
	struct tlpcraft_error words;

	render_dma_fault(claim, fault, &words);
	render_put_string(object, "rule", words.reason);
	render_put_string(object, "severity", words.severity ? "error" : "warning");
	render_put_string(object, "message", words.message);
	render_put_string(object, "fix", words.fix);
	if (tlpcraft_dma_is_known(fault)) {
		render_put_function(object, "requester", claim->domain, fault->requester);
		render_put_string(object, "direction", tlpcraft_dma_name(fault->kind));
		render_put_format(object, "address", "0x%llx", fault->address);
	}
	render_put_number(object, "count", fault->count);
	render_put_time(object, fault->time_ns);
	return object;
}

struct json_object *render_release_json(const struct tlpcraft_function *function, u32 flags)
{
	struct json_object *result = render_result("release");

	render_put_function(result, "device", function->domain, function->id);
	if (flags & TLPCRAFT_CLAIM_STOPPED)
		render_put_bool(result, "bus_master", false);
	render_put_bool(result, "reset", flags & TLPCRAFT_CLAIM_RESET);
	render_put_bool(result, "kept", flags & TLPCRAFT_CLAIM_KEPT);
	return result;
}
