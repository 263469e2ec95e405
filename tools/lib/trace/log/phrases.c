// SPDX-License-Identifier: GPL-2.0-only
/* The phrase table. The first row that matches a word is used. */
#include "lib/regs/register.h"
#include "lib/trace/log/phrases.h"
#include "lib/trace/log/report.h"

/* A phrase that is found anywhere in a log. Its first word needs three characters or more. */
#define PHRASE(text, ...)	{ true, text, sizeof(text) - 1, __VA_ARGS__ }
/* One that matters only near another, in lspci's listing or before a line of hex. */
#define DETAIL(text, ...)	{ false, text, sizeof(text) - 1, __VA_ARGS__ }

const struct log_phrase tc_phrases[] = {
	/* The AER driver */
	PHRASE("error received", tc_aer_received, tc_aer_source),
	PHRASE("error message received", tc_aer_received, tc_aer_source),
	PHRASE("bus error severity", tc_aer_bus_error, tc_aer_description),
	PHRASE("status/mask", NULL, tc_aer_status_and_mask),
	PHRASE("aer_status", tc_aer_from_firmware, tc_aer_register, LOG_STATUS_EITHER),
	PHRASE("aer_mask", NULL, tc_aer_register, LOG_MASK_EITHER),
	PHRASE("[##]", tc_aer_bit, tc_aer_bit_name),
	PHRASE("aer:"),		/* names the device for the rest of a wrapped message */

	/* Firmware's records (GHES) */
	PHRASE("section_type pcie error", tc_ghes_section),
	PHRASE("error]"),	/* "[Hardware Error]": any such line may give the severity */
	DETAIL("device_id", NULL, tc_ghes_device),
	PHRASE("aer_cor_status", NULL, tc_aer_register, LOG_STATUS + LOG_AER_CORRECTABLE),
	PHRASE("aer_cor_mask", NULL, tc_aer_register, LOG_MASK + LOG_AER_CORRECTABLE),
	PHRASE("aer_uncor_status", NULL, tc_aer_register, LOG_STATUS + LOG_AER_UNCORRECTABLE),
	PHRASE("aer_uncor_mask", NULL, tc_aer_register, LOG_MASK + LOG_AER_UNCORRECTABLE),
	PHRASE("aer_uncor_severity", NULL, tc_aer_register, LOG_FATAL_BITS),

	/* DPC */
	PHRASE("containment event", tc_dpc_event),
	DETAIL("err_fatal", tc_dpc_cause),
	DETAIL("err_nonfatal", tc_dpc_cause),
	PHRASE("rp_pio_status", NULL, tc_aer_register, LOG_STATUS + LOG_RP_PIO),
	PHRASE("rp_pio_mask", NULL, tc_aer_register, LOG_MASK + LOG_RP_PIO),

	/* The aer_event tracepoint, and rasdaemon */
	PHRASE("aer_event", tc_aer_event, tc_aer_description),
	PHRASE("error:", tc_rasdaemon_error, tc_aer_description, false),
	PHRASE("errors:", tc_rasdaemon_error, tc_aer_description, true),

	/* lspci -vv */
	DETAIL("fltmode+", tc_lspci_flit),
	PHRASE("uesta", tc_lspci_first_register, tc_lspci_flags,
	       LOG_STATUS + LOG_AER_UNCORRECTABLE),
	DETAIL("uemsk", tc_lspci_register, tc_lspci_flags, LOG_MASK + LOG_AER_UNCORRECTABLE),
	DETAIL("uesvrt", tc_lspci_register, tc_lspci_flags, LOG_FATAL_BITS),
	PHRASE("cesta", tc_lspci_register, tc_lspci_flags, LOG_STATUS + LOG_AER_CORRECTABLE),
	DETAIL("cemsk", tc_lspci_register, tc_lspci_flags, LOG_MASK + LOG_AER_CORRECTABLE),
	DETAIL("first error pointer", NULL, tc_lspci_first_error),
	DETAIL("region", tc_lspci_region, tc_lspci_region_type),
	DETAIL("expansion rom", tc_lspci_region, tc_lspci_region_type, LOG_REGION_ROM),
	DETAIL("64bit+ address", tc_lspci_region, tc_lspci_address, LOG_REGION_MSI),
	DETAIL("64bit- address", tc_lspci_region, tc_lspci_address, LOG_REGION_MSI),
	DETAIL("[size=", NULL, tc_lspci_size),
	DETAIL("bus primary", tc_lspci_bridge),
	DETAIL("capabilities", tc_lspci_capability, tc_lspci_capability_name),
	DETAIL("lnkcap", tc_lspci_trait, NULL, TRAIT_LINK),
	DETAIL("sltcap", tc_lspci_trait, NULL, TRAIT_SLOT),
	DETAIL("rootctl", tc_lspci_trait, NULL, TRAIT_ROOT),
	DETAIL("rootcmd", tc_lspci_trait, NULL, TRAIT_ROOT),
	DETAIL("devcap2", tc_lspci_trait, NULL, TRAIT_EXPRESS2),
	DETAIL("maskable+", tc_lspci_trait, NULL, TRAIT_MSI_MASK),
	DETAIL("64bit-", tc_lspci_trait, NULL, TRAIT_MSI32),
	DETAIL("64bit+", tc_lspci_trait, NULL, TRAIT_MSI64),

	/* Boot messages about BARs. Each has one of the first two phrases. */
	PHRASE("[mem"),
	PHRASE("[io "),
	DETAIL("vf bar"),	/* not the function's own */
	DETAIL("bar", tc_resource, tc_resource_bar),
	DETAIL("reg", tc_resource, tc_resource_offset),
	DETAIL("rom", tc_resource, tc_resource_space, LOG_REGION_ROM),
	DETAIL("root bus resource", tc_resource_window, tc_resource_space, LOG_REGION_WINDOW),
	DETAIL("bus address", NULL, tc_resource_bus_range),

	/* Header logs, our own tracepoints, and PCILeech */
	PHRASE("tlp header", NULL, tc_header_log),
	PHRASE("header log", NULL, tc_header_log),
	PHRASE("headerlog", NULL, tc_header_log, HEADER_FROM_LSPCI),
	DETAIL("(flit", tc_header_flit),
	DETAIL("e-e prefixes", NULL, tc_header_prefixes),
	DETAIL("tlp prefix header", NULL, tc_header_prefixes),
	PHRASE("tlpcraft_request", tc_tracepoint, tc_tracepoint_fields, 0),
	PHRASE("tlpcraft_completion", tc_tracepoint, tc_tracepoint_fields, 1),
	PHRASE("tlpcraft_hop", tc_tracepoint, tc_tracepoint_fields, 2),
	DETAIL("rx:", tc_pcileech_direction, NULL, false),
	DETAIL("tx:", tc_pcileech_direction, NULL, true),
	{}
};

_Static_assert(ARRAY_SIZE(tc_phrases) <= LOG_MAX_PHRASES, "raise LOG_MAX_PHRASES");
