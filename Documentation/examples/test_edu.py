# SPDX-License-Identifier: GPL-2.0-only
"""QEMU's edu device, in a guest with an IOMMU:  pytest test_edu.py --tlpcraft-target host"""

import pytest

EDU_MEMORY = 0x40000


@pytest.fixture
def card(target):
    return target.device("1234:11e8", map="edu")


def test_identify(card):
    assert card.read("Ident.Magic") == 0xed
    assert [finding for finding in card.probe() if finding.severity == "error"] == []


def test_walking_one(card):
    for bit in range(32):
        card.write("Liveness", 1 << bit)
        assert card.read("Liveness") == 0xffffffff ^ 1 << bit


def transfer(card, claim, source, destination, to_host):
    card.write("DmaSource", source)
    card.write("DmaDest", destination)
    card.write("DmaCount", 256)
    card.write("DmaCommand", 0b101 | to_host << 1)
    assert [(irq.vector, irq.count) for irq in claim.irq(timeout=10)] == [(0, 1)]
    card.write("IrqAck", card.read("IrqStatus"))


def test_dma_round_trip(card):
    pattern = bytes(range(256))
    with card.claim(buffer=0x2000) as claim:
        claim.buffer[:256] = pattern
        transfer(card, claim, claim.address, EDU_MEMORY, False)
        transfer(card, claim, EDU_MEMORY, claim.address + 0x1000, True)
        assert claim.buffer[0x1000:0x1100] == pattern
