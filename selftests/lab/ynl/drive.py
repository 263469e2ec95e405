# SPDX-License-Identifier: GPL-2.0-only
"""Use each command of the module through the kernel's ynl library, and say what came back."""

import mmap
import os
import sys

from lib import NlError, YnlFamily


def build(ynl: YnlFamily, kind: str, *fields: str) -> bytes:
    return ynl.do("build", {"kind": kind, "field": list(fields)})["tlp"][0]


def show_lists(ynl: YnlFamily) -> None:
    print("targets:", *(name for part in ynl.dump("list-targets", {}) for name in part["target"]))
    for part in ynl.dump("list-functions", {"target": "host"}):
        for function in part["function"]:
            if (function["vendor"], function["device"]) == (0x1234, 0x11E8):
                bus, size = function["id"] >> 8, function["config-size"]
                print(f"edu: {bus:02x}:00.0, {size} bytes of config space")


def show_exchanges(ynl: YnlFamily) -> None:
    read = build(ynl, "CfgRd1", "target=05:00.0", "register=0", "tag=5")
    stray = build(ynl, "MRd", "address=fffffffffffff000")
    print("built:", read.hex())

    reply = ynl.do("submit", {"target": "host", "tlp": [read, stray], "flags": ["trace"]})
    result, access = reply["result"][0], reply["access"][0]
    print("completion:", reply["completion"][0][4:].hex())
    print("result:", result["outcome"], result["origin"], *result["not-sent"])
    print("access:", access["space"], access["width"], hex(access["value"]))
    print("cause:", reply["result"][1]["origin"], hex(reply["cause"][0]["arg0"]))


def show_setting(ynl: YnlFamily) -> None:
    root = {"target": "demo", "index": 0}
    ynl.do("set", {**root, "setting": "seed=7"})
    print("setting:", *ynl.do("get", {**root, "key": "seed"})["setting"])


def show_claim(ynl: YnlFamily) -> None:
    edu = {"target": "host", "id": 0x500}
    wanted = {"address": 0x200000, "size": 5000, "flags": 1}
    ynl.do("claim", {**edu, "claim": wanted})
    claim = ynl.do("get-claim", edu)["claim"]
    print("claim:", hex(claim["address"]), claim["size"], claim["irq"],
          *claim["flags"] & {"confined"})
    ynl.do("write-buffer", {**edu, "offset": 5, "data": "c0ffee"})
    print("buffer:", ynl.do("read-buffer", {**edu, "offset": 4, "size": 4})["data"].hex())

    bar0 = {"address": 0, "id": 0x500, "bar": 0}
    raise_irq = build(ynl, "MWr", "address=60", "value=1")
    ynl.do("submit", {"target": "host", "bar": bar0, "tlp": [raise_irq]})
    interrupt = ynl.do("take-irq", edu)["interrupt"][0]
    print("interrupt:", interrupt["vector"], interrupt["count"])
    with mmap.mmap(ynl.do("open-claim", edu)["fd"], 8192) as memory:
        print("mapped:", memory[5:8].hex())
    print("released:", "stopped" in ynl.do("release", edu)["claim"]["flags"])


def show_watch(ynl: YnlFamily) -> None:
    reply = ynl.do("watch", {"target": "host", "id": 0x0500})
    print("watch:", reply["index"], os.write(reply["fd"], b"1"))
    os.close(reply["fd"])


def main(spec: str) -> None:
    ynl = YnlFamily(spec, schema="")
    show_lists(ynl)
    show_exchanges(ynl)
    show_setting(ynl)
    show_claim(ynl)
    show_watch(ynl)
    try:
        build(ynl, "MRd", "tc=8")
    except NlError as error:
        print("error:", error.nl_msg.extack["msg"])


if __name__ == "__main__":
    main(sys.argv[1])
