// SPDX-License-Identifier: GPL-2.0-only
/* Why a request on a fabric did not go as asked, and what to do next. */
#include "target/reason_fabric.h"
#include "tlp/order.h"
#include "tlp/rules.h"

#define REASON(reason, name, message, fix) \
	[TLPCRAFT_REASON_FABRIC_##reason - TLPCRAFT_REASON_FABRIC] = { name, message, fix }

static const struct tlpcraft_reason_info reasons[] = {
	REASON(UNCLAIMED, "unclaimed",
	       "no BAR or bridge window claims {x0}; the request got as far as {fn}",
	       "'tlpcraft list' shows the addresses of the BARs"),
	REASON(WINDOW, "outside-window",
	       "bridge {fn} has no window for {x0}, although a BAR below it is there",
	       "fix the base and limit registers of {fn}"),
	REASON(OWN_WINDOW, "own-window",
	       "{x0} came up to {fn}, whose window says that it lies below",
	       "a function cannot reach itself over its link; an ACS redirect needs UpstreamFwd"),
	REASON(MEMORY_OFF, "memory-off",
	       "Memory Space Enable of {fn} is clear",
	       "set it with: tlpcraft write {fn} COMMAND.Mem 1"),
	REASON(IO_OFF, "io-off",
	       "I/O Space Enable of {fn} is clear",
	       "set it with: tlpcraft write {fn} COMMAND 1:1"),
	REASON(MASTER_OFF, "bus-master-off",
	       "bridge {fn} passes no requests upstream while Bus Master is off",
	       "turn it on with: tlpcraft write {fn} COMMAND.BusMaster 1"),
	REASON(D3HOT, "d3hot",
	       "{fn} is in D3hot, where only its own config space answers",
	       "wake it with: tlpcraft write {fn} CAP_PM+4.w 0:3"),
	REASON(LINK_DOWN, "link-down",
	       "the link below {fn} is down: it is disabled, in reset, or has nothing on it",
	       "see its state with: tlpcraft read {fn} LnkCtl BRIDGE_CONTROL SltSta"),
	REASON(CONTAINED, "contained",
	       "{fn} has taken its link down to contain an error (DPC), and reset all below it",
	       "bring it up, and then restore what is below: tlpcraft write {fn} DpcSta.Trigger 1"),
	REASON(RESET, "requester-reset",
	       "{fn} was reset while it waited for the completion",
	       "let its requests end before a reset, with: wait"),
	REASON(PAST_BAR, "past-bar",
	       "the request runs past the end of bar{d0} of {fn}",
	       "ask for fewer bytes"),
	REASON(NO_BUS, "no-bus",
	       "no bridge leads to the bus of {i0}; the TLP got as far as {fn}",
	       "'tlpcraft list' shows the bus numbers"),
	REASON(BUS_RANGE, "outside-bus-range",
	       "the bus numbers of bridge {fn} do not lead to {i0}",
	       "fix the secondary and subordinate bus numbers of {fn}"),
	REASON(OWN_BUS, "own-bus",
	       "a TLP for {i0} came up to {fn}, whose bus numbers say that it lies below",
	       "send the request with the Requester ID of its sender"),
	REASON(NO_FUNCTION, "no-function",
	       "{fn} found no function {i0}",
	       "'tlpcraft list' shows the functions"),
	REASON(NOT_DEVICE0, "not-device-0",
	       "{i0} cannot exist: the link below {fn} has only device 0",
	       "'tlpcraft list' shows the functions"),
	REASON(TYPE1_AT_ENDPOINT, "type1-at-endpoint",
	       "{fn} is an endpoint, and only a bridge accepts type 1 config requests",
	       "lower the subordinate bus number of the port above it"),
	REASON(CONFIG_FROM_BELOW, "config-from-below",
	       "a config request came up to {fn}, but they travel only downstream",
	       "send it from the root"),
	REASON(LOCK_FROM_BELOW, "lock-from-below",
	       "a locked read came up to {fn}, but only the root may start one",
	       "send it from the root"),
	REASON(SERR_OFF, "serr-off",
	       "bridge {fn} passes no error messages upstream while SERR# Enable is off",
	       "turn it on with: tlpcraft write {fn} BRIDGE_CONTROL 2:2"),
	REASON(ATOMIC_BLOCKED, "atomic-blocked",
	       "{fn} has AtomicOp Egress Blocking on",
	       "clear bit 7 of its Device Control 2"),
	REASON(ATOMIC_SIZE, "atomic-size",
	       "{fn} does not support atomics of {d0} bits",
	       "see its 'atomics' setting"),
	REASON(ATOMIC_REGISTER, "atomic-on-register",
	       "{fn} allows no atomics on its registers",
	       "use its buffer, bar2"),
	REASON(NOT_LEGACY, "not-legacy",
	       "{fn} is not a legacy endpoint, so it accepts no locked reads",
	       "end the attempt with: tlpcraft send Msg name=Unlock"),
	REASON(NO_DMWR, "no-dmwr",
	       "{fn} does not support deferrable memory writes",
	       "use MWr"),
	REASON(NO_ATS, "no-ats",
	       "{fn} translates no addresses",
	       "send it with at=0"),
	REASON(MESSAGE, "unsupported-message",
	       "{fn} does not support message {x0} in this form",
	       "check its routing and direction, or send a vendor message of type 1"),
	REASON(MALFORMED, "malformed-request",
	       "{fn} dropped the TLP as Malformed, by the rule '{name}': {rule}",
	       "fix the TLP, or the Max_Payload_Size or TC map on its path"),
	REASON(MALFORMED_COMPLETION, "malformed-completion",
	       "{fn} dropped a completion as Malformed, by the rule '{name}': {rule}",
	       "check that Max_Payload_Size and the TC map agree along the path"),
	REASON(ECRC, "ecrc",
	       "{fn} dropped a TLP whose ECRC was {x0} and should have been {x1}",
	       NULL),
	REASON(POISONED_WRITE, "poisoned-write",
	       "{fn} did not use the payload, because it was poisoned",
	       NULL),
	REASON(POISONED_DATA, "poisoned-data",
	       "the data from {fn} is poisoned: it is known to be bad",
	       NULL),
	REASON(UNEXPECTED, "unexpected-completion",
	       "{fn} dropped a completion for {i0} with tag {d1}, which it was not waiting for",
	       NULL),
	REASON(BYTE_COUNT, "wrong-byte-count",
	       "{fn} dropped a completion with Byte Count {d0}, since it expected {d1}",
	       NULL),
	REASON(LOWER_ADDRESS, "wrong-lower-address",
	       "{fn} dropped a completion with Lower Address {x0} in place of {x1}",
	       NULL),
	REASON(MISMATCH, "wrong-completion",
	       "{fn} dropped a completion whose kind, Length or TC does not match the request",
	       NULL),
	REASON(TIMEOUT, "completion-timeout",
	       "no completion reached {fn} in time",
	       "--trace shows how far it got"),
	REASON(FAULT, "fault",
	       "{fn} is set to inject the error '{name}'",
	       "end that with: tlpcraft set {fn} fault=none"),
	REASON(CRS_RETRIED, "crs-retried",
	       "{fn} was not ready at first; CRS completions before this one: {d0}",
	       NULL),
	REASON(CRS_ENDLESS, "crs-endless",
	       "{fn} answered CRS {d0} times, for a whole second",
	       "see its 'fault' and 'reset_crs' settings"),
	REASON(CRS_VISIBLE, "crs-visible",
	       "{fn} answered CRS, which the root shows as Vendor ID 0x0001",
	       "read it again until it is ready"),
	REASON(STALL, "receiver-stalled",
	       "nothing can move until {fn} accepts {name} TLPs on VC{d0} again",
	       "release it with: tlpcraft set {fn} stall=none"),
	REASON(DEADLOCK, "deadlock",
	       "deadlock: {d0} packets wait for each other in a circle through {fn}",
	       NULL),
	REASON(BROKEN_ORDER, "deadlock-by-ordering",
	       "deadlock: {d0} packets wait for each other in a circle, as {fn} breaks {name}",
	       "fix it with: tlpcraft set {fn} break=none"),
	REASON(LOCKED, "locked",
	       "{fn} is locked, and holds back other requests",
	       "end the sequence with: tlpcraft send Msg name=Unlock"),
	REASON(NO_CREDIT, "no-credit",
	       "{fn} will never advertise the {d1} {name} credits that the TLP needs",
	       "send a smaller TLP"),
	REASON(NO_TIMEOUT, "timeout-disabled",
	       "a completion for {fn} is lost, and its completion timeout is disabled",
	       "clear bit 4 of its Device Control 2"),
	REASON(ENDLESS, "endless",
	       "the fabric was still busy after {d0} steps, and was stopped",
	       "look for transfers that start each other"),
	REASON(INTERRUPTED, "interrupted",
	       "a signal stopped the fabric before it was idle",
	       NULL),
	REASON(FULL, "fabric-full",
	       "the fabric has no room for more packets in flight",
	       "wait until some of them have ended"),
	REASON(TAG_IN_USE, "tag-in-use",
	       "{i0} is still waiting for the completion with tag {d1}",
	       "choose another tag, or leave it out"),
	REASON(MRRS, "above-mrrs",
	       "the read asks for {d0} bytes, but {fn} has a Max_Read_Request_Size of {d1}",
	       "raise it with: tlpcraft write {fn} DevCtl.MaxReadReq 4096B"),
	REASON(ATOMIC_OFF, "atomic-requester-off",
	       "{fn} cannot send an AtomicOp while its AtomicOp Requester Enable is clear",
	       "add --malformed, or set it with: tlpcraft write {fn} DevCtl2.ReqEn 1"),
	REASON(NOT_ENABLED, "not-enabled",
	       "a real function would not send this TLP: {name} of {fn} is not {d0}",
	       "allow it with: tlpcraft write {fn} {name} {d0}"),
	REASON(MPS, "above-mps",
	       "a real function would not send {d0} bytes: {fn} has a Max_Payload_Size of {d1}",
	       "send fewer bytes, or raise it with: tlpcraft write {fn} DevCtl.MaxPayload 4096B"),
	REASON(IOMMU, "dma-blocked",
	       "{x0} is outside the buffer of the claimed function that sent it, so {fn} blocked it",
	       "'tlpcraft list' shows where the buffer is"),
	REASON(ACS_SOURCE, "acs-source",
	       "{fn} has ACS Source Validation on, and requester {i0} is not below it",
	       "send with the function's own ID, or: tlpcraft write {fn} ACSCtl.SrcValid 0"),
	REASON(ACS_TRANSLATED, "acs-translated",
	       "{fn} has ACS Translation Blocking on, so it takes only untranslated addresses",
	       "send with at=0, or: tlpcraft write {fn} ACSCtl.TransBlk 0"),
	REASON(NO_LINK, "no-link",
	       "{fn} has no link to send this on",
	       "name a port that has a device below it, or an endpoint, with --from"),
	REASON(DOMAIN, "no-such-domain",
	       "a fabric has only domain 0, not {x0}",
	       "leave the domain out"),
};

const struct tlpcraft_reason_info *tlpcraft_fabric_reason(unsigned int reason)
{
	unsigned int row = reason - TLPCRAFT_REASON_FABRIC;

	return row < ARRAY_SIZE(reasons) ? &reasons[row] : NULL;
}

const char *tlpcraft_credit_name(unsigned int type)
{
	static const char *const names[] = { "PH", "PD", "NPH", "NPD", "CplH", "CplD" };

	return type < ARRAY_SIZE(names) ? names[type] : "?";
}

/* Returns NULL for a number above the last &enum tlpcraft_fault. */
const char *tlpcraft_fault_name(unsigned int fault)
{
	static const char *const names[] = {
		"none", "ur", "ca", "crs", "drop", "delay", "tag", "byte-count", "lower-address",
		"poison", "flip",
	};

	return fault < ARRAY_SIZE(names) ? names[fault] : NULL;
}

/* Derives {name} from the arguments, which may come from another version of the module. */
void tlpcraft_set_cause_name(struct tlpcraft_cause *cause)
{
	u64 rules = cause->arg[0] & GENMASK_ULL(TLP_NR_RULES - 1, 0);
	const char *name;

	switch (cause->reason) {
	case TLPCRAFT_REASON_FABRIC_MALFORMED:
	case TLPCRAFT_REASON_FABRIC_MALFORMED_COMPLETION:
		name = rules ? tlp_rules[__ffs64(rules)].name : "";
		break;
	case TLPCRAFT_REASON_FABRIC_FAULT:
		name = tlpcraft_fault_name(cause->arg[0]);
		break;
	case TLPCRAFT_REASON_FABRIC_STALL:
		name = cause->arg[1] < TLP_NR_CLASSES ? tlp_class_name(cause->arg[1]) : NULL;
		break;
	case TLPCRAFT_REASON_FABRIC_BROKEN_ORDER:
		name = tlp_orders[min_t(u64, cause->arg[1], TLP_OTHER_TC)].name;
		break;
	case TLPCRAFT_REASON_FABRIC_NO_CREDIT:
		name = tlpcraft_credit_name(cause->arg[0]);
		break;
	default:
		return;
	}
	scnprintf(cause->name, sizeof(cause->name), "%s", name ?: "unknown");
}
