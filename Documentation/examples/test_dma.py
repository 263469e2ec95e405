# SPDX-License-Identifier: GPL-2.0-only
"""The fabric's DMA endpoint:  pytest test_dma.py"""

import pytest


@pytest.fixture
def card(target):
    return target.device("dma", map="dma")


def test_identify(card):
    assert card.read("VENDOR_ID") == 0x746c
    assert [finding for finding in card.probe() if finding.severity == "error"] == []


@pytest.mark.parametrize("register", ["Address", "FlagValue"])
def test_walking_one(card, register):
    for bit in range(2, 32):
        card.write(register, 1 << bit)
        assert card.read(register) == 1 << bit


def transfer(card, claim, direction, offset):
    card.write("Address", claim.address + offset)
    card.write("Length", 256)
    card.write("Mode.Direction", direction)
    card.write("Mode.Interrupt", 1)
    card.write("Doorbell", 1)
    assert [(irq.vector, irq.count) for irq in claim.irq()] == [(0, 1)]
    card.poll("State.Busy", 0)


def test_dma_round_trip(card):
    pattern = bytes(range(256))
    with card.claim(buffer=0x2000) as claim:
        claim.buffer[:256] = pattern
        transfer(card, claim, "read", 0)
        transfer(card, claim, "write", 0x1000)
        assert claim.buffer[0x1000:0x1100] == pattern
