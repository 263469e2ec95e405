// SPDX-License-Identifier: GPL-2.0-only
/* The formation rules in words; check.c applies them. */
#include "tlp/rules.h"

const struct tlp_rule_info tlp_rules[TLP_NR_RULES] = {
	[TLP_RULE_FMT_TYPE] = { "fmt-type", TLP_MUST_CHECK,
		"Fmt and Type must be a pair that the specification defines" },
	[TLP_RULE_SIZE] = { "size", TLP_MUST_CHECK,
		"what follows the header must be just what Length and TD promise" },
	[TLP_RULE_MPS] = { "mps", TLP_MUST_CHECK,
		"a payload must not exceed Max_Payload_Size" },
	[TLP_RULE_TC_UNMAPPED] = { "tc-unmapped", TLP_MUST_CHECK,
		"the traffic class must be mapped to an enabled virtual channel" },
	[TLP_RULE_ATOMIC_LENGTH] = { "atomic-length", TLP_MUST_CHECK,
		"Length must be 1 or 2 for FetchAdd and Swap, and 2, 4 or 8 for CAS" },
	[TLP_RULE_ATOMIC_ALIGNMENT] = { "atomic-alignment", TLP_MUST_CHECK,
		"an atomic's address must be a multiple of one operand's size" },
	[TLP_RULE_MESSAGE_TC] = { "message-tc", TLP_MUST_CHECK,
		"this message must use traffic class 0" },
	[TLP_RULE_PREFIX_ORDER] = { "prefix-order", TLP_MUST_CHECK,
		"local prefixes must come before end-end prefixes" },
	[TLP_RULE_PREFIX_COUNT] = { "prefix-count", TLP_MUST_CHECK,
		"a TLP may have at most four end-end prefixes" },
	[TLP_RULE_PREFIX_TYPE] = { "prefix-type", TLP_MUST_CHECK,
		"a local prefix must be of a type that is defined outside flit mode" },
	[TLP_RULE_PREFIX_UNSUPPORTED] = { "prefix-unsupported", TLP_MUST_CHECK,
		"prefixes may go only to a receiver that supports them" },
	[TLP_RULE_CROSSES_4K] = { "crosses-4k", TLP_MAY_CHECK,
		"a memory request must not cross a 4 KiB boundary" },
	[TLP_RULE_FIRST_BE] = { "first-be", TLP_MAY_CHECK,
		"First BE must not be 0 when Length is more than 1" },
	[TLP_RULE_LAST_BE] = { "last-be", TLP_MAY_CHECK,
		"Last BE must be 0 when Length is 1, and only then" },
	[TLP_RULE_BE_HOLES] = { "be-holes", TLP_MAY_CHECK,
		"enabled bytes must be contiguous, except within one DW or one aligned pair" },
	[TLP_RULE_RCB] = { "rcb", TLP_MAY_CHECK,
		"every completion of a read but the last must end on a Read Completion Boundary" },
	[TLP_RULE_SINGLE_DW] = { "single-dw", TLP_MAY_CHECK,
		"a config or I/O request must lie within one DW: Length 1" },
	[TLP_RULE_PLAIN_ATTRIBUTES] = { "plain-attributes", TLP_MAY_CHECK,
		"a config or I/O request must have TC, RO, NS and AT 0" },
	[TLP_RULE_MESSAGE_DIRECTION] = { "message-direction", TLP_MAY_CHECK,
		"INTx and messages for the root travel only upstream, broadcasts only downstream" },
	[TLP_RULE_GATHER] = { "gather", TLP_MAY_CHECK,
		"only PME_TO_Ack may be gathered" },
	[TLP_RULE_MESSAGE_CODE] = { "message-code", TLP_UNSUPPORTED,
		"a message's code and routing must be a pair that the specification defines" },
	[TLP_RULE_MESSAGE_LENGTH] = { "message-length", TLP_UNSUPPORTED,
		"a message must have the payload that its code calls for: Msg none, MsgD some" },
	[TLP_RULE_ADDRESS_FORM] = { "address-form", TLP_UNCHECKED,
		"an address below 4 GiB must use the 3DW header" },
	[TLP_RULE_POISON_WITHOUT_DATA] = { "poison-without-data", TLP_UNCHECKED,
		"EP marks a bad payload, so a TLP without one must not set it" },
	[TLP_RULE_MRRS] = { "mrrs", TLP_UNCHECKED,
		"a read must not ask for more than Max_Read_Request_Size" },
	[TLP_RULE_LOCK_TC] = { "lock-tc", TLP_UNCHECKED,
		"a locked read must use traffic class 0" },
	[TLP_RULE_PASID_TWICE] = { "pasid-twice", TLP_UNCHECKED,
		"a TLP may have at most one PASID prefix" },
	[TLP_RULE_STATUS] = { "status", TLP_UNSUPPORTED,
		"a completion's status must be SC, UR, CRS or CA" },
	[TLP_RULE_FAILURE_WITH_DATA] = { "failure-with-data", TLP_UNCHECKED,
		"only a successful completion may carry data" },
	[TLP_RULE_EXCESS_DATA] = { "excess-data", TLP_MAY_CHECK,
		"a completion must not carry more DWs than its Byte Count needs" },
	[TLP_RULE_RESERVED] = { "reserved", TLP_UNCHECKED,
		"bits and values that are reserved in this kind of TLP must be sent as 0" },
	[TLP_RULE_ECRC] = { "ecrc", TLP_IF_ENABLED,
		"the digest must match the end-end prefixes, header and payload" },
	[TLP_RULE_INTX_FUNCTION] = { "intx-function", TLP_UNCHECKED,
		"INTx belongs to a whole device, so its requester must be function 0" },
	[TLP_RULE_VENDOR_FORM] = { "vendor-form", TLP_DISCARDED,
		"a type 1 vendor message must have a routing and a payload defined for it" },
};

/* Those of @rules that a receiver treats in the same way. */
u64 tlp_rules_with_duty(u64 rules, enum tlp_duty duty)
{
	enum tlp_rule rule;
	u64 found = 0;

	tlp_for_each_rule(rule, rules)
		if (tlp_rules[rule].duty == duty)
			found |= BIT_ULL(rule);
	return found;
}
