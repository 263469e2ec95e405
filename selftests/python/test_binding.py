# SPDX-License-Identifier: GPL-2.0-only
"""The Python package on sim. Wire bytes are packed by hand."""

import copy
import ctypes
import gc
import json
import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import tlpcraft
from tlpcraft import _native

TOP = Path(__file__).resolve().parents[2]
MWR = bytes.fromhex("40000001 0000000f fe600004 78563412")


def reason(function, *arguments, **options):
    with pytest.raises(tlpcraft.Error) as caught:
        function(*arguments, **options)
    assert caught.value.message in str(caught.value)
    return caught.value.reason


def test_prototypes_are_those_of_the_headers():
    source = "".join(path.read_text() for path in (TOP / "include/tlpcraft").glob("*.h"))
    scalars = {"void": None, "int": ctypes.c_int, "size_t": ctypes.c_size_t,
               "uint64_t": ctypes.c_uint64, "tlpcraft_setting_fn": _native.SettingCallback}
    pointers = (ctypes.c_void_p, ctypes.c_char_p, ctypes._Pointer)
    for name, kinds in _native.PROTOTYPES.items():
        found = re.search(rf"^(\w[\w ]*[ *])tlpcraft_{name}\(([^)]*)\);", source, re.M)
        declared = [found[1], *(word for word in found[2].split(",") if word != "void")]
        assert len(declared) == len(kinds), name
        for words, kind in zip(declared, kinds):
            if "*" in words:
                assert issubclass(kind, pointers), name
            else:
                assert kind is scalars[words.split()[0]], name


def test_the_guide_runs(capsys):
    page = (TOP / "Documentation/library.rst").read_text()
    code = re.search(r"code-block:: python\n((\n|   .*\n)+)", page)[1]
    exec("if True:" + code, {})
    assert capsys.readouterr().out.startswith("0x1234 8GT/s\nSC 3412\nCfgRd0")


def test_places_and_values(target):
    card = target.device("mem")
    card.write("bar0.q", 0x1122334455667788)
    card.write("bar0+1.b", 0xa0, mask=0xf0)
    assert (card.read("bar0"), card.read("bar0+6.w")) == (0x5566a788, 0x1122)
    card.write("DevCtl.MaxReadReq", "4K")
    assert (card.read("DevCtl.MaxReadReq"), card.read_text("DevCtl.MaxReadReq")) == (5, "4096B")
    data = os.urandom(200_001)
    card.load("bar2+3", data)
    assert card.dump("bar2+3", len(data)) == data
    assert card.read("bar2+4") == int.from_bytes(data[1:5], "little")


def test_bad_input_changes_nothing(target):
    card = target.device("mem")
    assert reason(card.write, "bar0", 1 << 32) == "value-too-wide"
    assert reason(card.write, "bar0.q", 1 << 64) == "value-too-wide"
    assert reason(card.write, "bar0", -1) == "bad-value"
    assert reason(card.write, "bar0\0+4", 1) == "usage"
    assert reason(card.load, "bar0+fffe", b"1234") == "past-the-end"
    with pytest.raises(TypeError):
        card.write("bar0", 1.5)
    assert reason(card.dump, "bar0", 1 << 50) == "past-the-end"
    assert reason(card.dump, "bar0", -1) == reason(card.dump, "bar0", 1 << 64) == "bad-number"
    assert card.dump("bar0", 0x10000) == bytes(0x10000)
    assert reason(card.read, "DevCtrl") == "unknown-register"
    assert reason(target.device, "7f:00.0") == "no-such-device"
    assert reason(target.device, "mem", width=3) == "bad-option"
    assert reason(target.device("mem", map="edu").read, "Ident") == "wrong-device"
    assert reason(tlpcraft.open, "sim:/nowhere") == "no-such-file"


def test_a_write_that_clears_nothing_is_remarked_on(target):
    with pytest.warns(tlpcraft.Remark, match="write 0x1$"):
        target.device("dma", map="dma").write("State.Done", 0)


def test_a_failed_request_raises(target):
    card = target.device("mem")
    card.set(fault="ur", fault_count=1)
    assert card.get("fault") == "ur"
    reason(card.read, "bar0")
    assert card.read("bar0") == 0
    assert target.send(tlpcraft.build("MRd", address=0, bytes=4)).status == "UR"


def test_a_setting_takes_a_number_whatever_its_radix(target):
    card = target.device("mem")
    card.set(chain_end=0x40, tag_bits=10, ph=20)
    assert [card.get(key) for key in ("chain_end", "tag_bits", "ph")] == ["0x40", "10", "20"]
    assert reason(card.set, tag_bits=9) == "rejected"


def test_poll_takes_virtual_time(target):
    card, root = target.device("mem"), target.device("root")
    card.write("bar0", 0x15)
    assert card.poll("bar0", 4, mask=0xc) == 0x15
    assert reason(card.poll, "bar0", 0, timeout=30) == "timeout"
    assert 30e9 <= int(root.get("time").rstrip("ns")) < 31e9


def test_sleep_lets_a_transfer_end(target):
    card, root = target.device("dma", map="dma"), target.device("root")
    with card.claim() as claim:
        claim.buffer[:] = b"\xff" * claim.size
        for place, value in (("Address", claim.address), ("Length", 4096), ("Mode", 1),
                             ("Doorbell", 1)):
            card.write(place, value)
        before = int(root.get("time").rstrip("ns"))
        target.sleep(2.5)
        assert claim.buffer[4092:4097] == b"\0\0\0\0\xff"
        assert int(root.get("time").rstrip("ns")) - before == 2_500_000_000
    assert reason(target.sleep, -1) == "bad-option"


def test_list_reset_and_probe(target):
    assert [each.name for each in target.functions("all:type=endpoint")] == ["mem", "dma"]
    assert target.functions("all:id=8086:*") == []
    card = target.device("mem")
    card.write("COMMAND.Mem", 0)
    assert "decode-off" in " ".join(finding.rule for finding in card.probe())
    card.write("COMMAND.Mem", 1)
    engine = target.device("dma", map="dma")
    engine.write("FlagValue", 7)
    engine.reset()
    assert engine.read("FlagValue") == 0


def test_what_is_closed_raises():
    target = tlpcraft.open("sim")
    card = target.device("dma")
    claim = card.claim()
    view, part = claim.buffer, claim.buffer[8:12]
    part[:] = b"\x01\x02\x03\x04"
    assert card.read("buffer+8") == 0x04030201
    with pytest.raises(TypeError):
        copy.deepcopy(card)
    twin = copy.copy(card)
    target.close()
    target.close()
    for use in (lambda: card.read("COMMAND"), lambda: twin.read("COMMAND"), claim.irq,
                lambda: claim.buffer, lambda: target.device("mem"), target.probe):
        assert reason(use) == "closed"
    with pytest.raises(ValueError):
        view[0]
    target = card = claim = twin = None
    gc.collect()
    part[0] = 9
    assert bytes(part) == b"\x09\x02\x03\x04"


def test_closing_in_the_middle_of_a_call(target, monkeypatch):
    """As a signal handler can. What is freed too early is not seen without a sanitizer."""
    events = []

    class Place:
        def __fspath__(self):
            card.close()
            events.append("closed")
            return "VENDOR_ID"

    free = _native.lib.tlpcraft_device_close
    monkeypatch.setattr(_native.lib, "tlpcraft_device_close",
                        lambda address: (events.append("freed"), free(address)))
    card = target.device("mem")
    assert card.read(Place()) == 0x746c
    assert events == ["closed", "freed"]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_has_nothing_of_its_parent(target):
    card, items = target.device("dma"), tlpcraft.decode(MWR.hex())
    claim = card.claim()
    waiter = threading.Thread(target=card.poll, args=("bar0+30", 1),
                              kwargs={"timeout": float("inf")})
    waiter.start()
    child = os.fork()
    if not child:
        try:
            assert reason(card.read, "COMMAND") == reason(next, items) == "closed"
            target.close()
            os._exit(tlpcraft.open("sim").device("mem").read("bar0"))
        finally:
            os._exit(1)
    card.write("bar0+30", 1)
    waiter.join()
    assert os.waitpid(child, 0)[1] == 0
    assert len(claim.buffer) == 1 << 20 and next(items).kind == "MWr"


def test_blocked_dma_and_silence_raise(target):
    card = target.device("dma", map="dma")
    with card.claim(buffer=4096) as claim:
        assert reason(claim.irq, timeout=0.01) == "timeout"
        assert reason(claim.irq, 5) == "no-such-vector"
        for place, value in (("Address", claim.address + 4096), ("Length", 4), ("Mode", 1),
                             ("Doorbell", 1)):
            card.write(place, value)
        assert reason(claim.irq) == "dma-fault"
        assert [finding.rule for finding in claim.release()] == ["dma-fault"]
    assert card.read("COMMAND.BusMaster") == 0
    with card.claim(buffer=4096) as claim:
        assert claim.buffer == bytes(4096)


def miss_the_buffer(card, claim):
    for place, value in (("Address", claim.address + claim.size), ("Length", 4),
                         ("Mode.Direction", "write"), ("Mode.Interrupt", 1), ("Doorbell", 1)):
        card.write(place, value)
    card.poll("State.Busy", 0)


def test_blocked_dma_swallows_no_interrupt(target):
    card = target.device("dma", map="dma")
    with card.claim(vectors=2) as claim:
        miss_the_buffer(card, claim)
        assert reason(claim.irq) == "dma-fault"
        assert reason(claim.irq, 1) == "timeout"
        assert [(irq.vector, irq.count) for irq in claim.irq(timeout=0)] == [(0, 1)]
        assert reason(claim.irq) == "timeout"


def test_blocked_dma_that_nobody_asked_for_is_remarked_on(target):
    card = target.device("dma", map="dma")
    with pytest.warns(tlpcraft.Remark, match="blocked a write") as caught:
        with card.claim() as claim:
            miss_the_buffer(card, claim)
    assert caught[0].filename == __file__


def test_a_claim_that_another_has_ended_hides_no_exception(target):
    card = target.device("dma")
    with pytest.warns(tlpcraft.Remark, match="already ended"), pytest.raises(LookupError):
        with card.claim():
            assert not _native.lib.tlpcraft_device_release(card._get(), None, card._caller.error)
            raise LookupError


def test_ctrl_c_during_a_claim_leaves_none(target, monkeypatch):
    card, make = target.device("dma"), _native.lib.tlpcraft_device_claim

    def interrupted(*arguments):
        make(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_native.lib, "tlpcraft_device_claim", interrupted)
        card.claim()
    with card.claim() as claim:
        assert reason(card.claim) == "already-claimed"
        with claim.buffer as view:
            view[0] = 7
        assert claim.buffer[0] == 7


def test_a_wait_yields_to_threads_and_to_ctrl_c(target):
    card = target.device("mem")
    threading.Timer(0.1, card.write, ("bar0", 1)).start()
    assert card.poll("bar0", 1, timeout=float("inf")) == 1
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        card.poll("bar0", 2, timeout=float("inf"))
    signal.signal(signal.SIGINT, before)
    threading.Timer(0.1, target.close).start()
    assert reason(card.poll, "bar0", 2, timeout=float("inf")) == "closed"


def test_no_finalizer_can_swallow_ctrl_c():
    names = []
    sys.setprofile(lambda frame, event, _: names.append(frame.f_code.co_name))
    tlpcraft.open("sim").device("mem").read("bar0")
    sys.setprofile(None)
    assert "read" in names and "__del__" not in names


def test_what_is_dropped_is_closed():
    before = os.listdir("/proc/self/fd")
    for _ in range(3):
        next(tlpcraft.decode_file(TOP / "selftests/cli/stored/capture.pcap"))
        with tlpcraft.open("sim") as target:
            target.device("dma").claim().buffer[0] = 1
    gc.collect()
    assert len(os.listdir("/proc/self/fd")) <= len(before)


def test_an_endless_wait_for_an_interrupt_yields(target):
    card = target.device("dma", map="dma")
    card.write("Length", 4)
    card.write("Mode.Interrupt", 1)
    with card.claim() as claim:
        card.write("Address", claim.address)
        threading.Timer(0.1, card.write, ("Doorbell", 1)).start()
        assert claim.irq(timeout=float("inf"))[0].count == 1


def test_packets():
    tlp = tlpcraft.parse(MWR)
    assert (tlp.kind, tlp.address, tlp.data, tlp.violations) == ("MWr", 0xfe600004, MWR[12:], [])
    assert "0xfe600004" in tlp.sentence and "status" not in tlp
    assert tlpcraft.build("MWr", address=0xfe600004, value=0x12345678).wire == MWR
    assert tlpcraft.build("MWr", address=0xfe600004, data=MWR[12:]).wire == MWR
    assert reason(tlpcraft.build, "MRd", address=0xffc, length=2) == "malformed"
    assert tlpcraft.build("MRd", address=0xffc, length=2, malformed=True).violations
    assert reason(tlpcraft.parse, MWR[:5]) == "bad-tlp"


@pytest.mark.parametrize("name", ["errors.log", "capture.pcap", "capture.txt", "watch.txt"])
def test_files_give_what_the_command_does(name):
    path = TOP / "selftests/cli/stored" / name
    lines = subprocess.run(["tlpcraft", "--json", "decode", path], check=True,
                           stdout=subprocess.PIPE).stdout.splitlines()
    expected = [json.loads(line, object_hook=tlpcraft.Item) for line in lines]
    assert expected
    assert list(tlpcraft.decode_file(path)) == expected
    assert list(tlpcraft.decode(path.read_bytes())) == expected


def test_odd_files(tmp_path):
    assert list(tlpcraft.decode("")) == []
    line = b"TLP Header: 04000001 0000220f 01070000 00000000\n"
    assert len(list(tlpcraft.decode(b"no\xff\xfd\n" + line * 5000))) == 5000
    assert reason(tlpcraft.decode, bytes(range(32)) * 9) == "not-text"
    assert reason(tlpcraft.decode_file, tmp_path / "nothing") == "no-such-file"
    reason(tlpcraft.decode_file, tmp_path)
    items = tlpcraft.decode((TOP / "selftests/cli/stored/capture.pcap").read_bytes()[:-3])
    assert next(items).type == "tlp"
    assert reason(list, items) == "capture-cut"
    items.close()
    assert reason(next, items) == "closed"


def test_a_live_log_gives_its_items_at_once_and_can_be_closed():
    source, sink = os.pipe()
    os.write(sink, b"TLP Header: 04000001 0000220f 01070000 00000000\n")
    items = tlpcraft.decode_file(f"/dev/fd/{source}")
    assert next(items).kind == "CfgRd0"
    threading.Timer(0.1, items.close).start()
    assert reason(next, items) == "closed"
    os.close(source)
    os.close(sink)


def test_a_file_without_an_end_yields():
    items = tlpcraft.decode_file("/dev/zero")
    threading.Timer(0.1, items.close).start()
    assert reason(next, items) == "closed"


def test_what_a_file_has_left_unread_is_remarked_on():
    with pytest.warns(tlpcraft.Remark, match="lspci"):
        assert list(tlpcraft.decode_file(TOP / "selftests/cli/stored/config.dump")) == []
    with pytest.warns(tlpcraft.Remark, match="1 foreign line"):
        items = tlpcraft.decode("VERSION 20070824\n"
                                "MAP 1.000000 1 0xfe600000 0xffffc90000000000 0x1000 0x0 0\n"
                                "stray words\n"
                                "R 4 1.000001 1 0xfe600004 0x12 0x0 0\n")
        assert [item.value for item in items if item.type == "access"] == [0x12]


def test_check(tmp_path):
    path = tmp_path / "trace.txt"
    path.write_text("00000040 000005ff 80000000\n" * 2)
    assert [finding.rule for finding in tlpcraft.check(path)] == ["tag-reuse"]
    assert len(list(tlpcraft.check(path, mrrs=128, timeout=0.5))) == 3
    assert reason(tlpcraft.check, path, mps=100) == "bad-option"
    with tlpcraft.check(path, mrrs=128) as findings:
        next(findings)
