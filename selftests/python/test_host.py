# SPDX-License-Identifier: GPL-2.0-only
"""What only a real device shows. For the guest, with an IOMMU."""

import os
import signal
import subprocess
import sys
import threading

import pytest

import tlpcraft


@pytest.fixture
def card(target):
    return target.device("1234:11e8", map="edu")


def test_all_ones_is_remarked_on(card):
    card.write("Liveness", 0)
    with pytest.warns(tlpcraft.Remark) as caught:
        assert card.read("Liveness") == 0xffffffff
    assert caught[0].message.reason.startswith("all-ones") and caught[0].filename == __file__


def test_a_wait_yields_to_threads_and_to_ctrl_c(card):
    with card.claim() as claim:
        threading.Timer(0.2, card.write, ("IrqRaise", 1)).start()
        assert claim.irq(timeout=600)[0].count == 1
        card.write("IrqAck", 1)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        with pytest.raises(KeyboardInterrupt):
            claim.irq(timeout=600)


def test_a_claim_ends_with_its_program(card):
    subprocess.run([sys.executable, "-c",
                    "import tlpcraft; tlpcraft.open().device('1234:11e8').claim()"], check=True)
    with card.claim() as claim:
        part = claim.buffer[:4]
    part[:] = b"free"
    card.reset()
    assert card.read("Ident.Magic") == 0xed


def test_a_child_leaves_the_claim_to_its_parent(card):
    with card.claim() as claim:
        child = os.fork()
        if not child:
            claim.release()
            os._exit(0)
        assert os.waitpid(child, 0)[1] == 0
        card.write("IrqRaise", 1)
        assert claim.irq(timeout=10)[0].count == 1
        card.write("IrqAck", 1)
