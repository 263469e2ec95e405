# SPDX-License-Identifier: GPL-2.0-only
"""An open target."""

from __future__ import annotations

import contextlib
from ctypes import c_void_p

from tlpcraft._claim import Claim
from tlpcraft._device import Device
from tlpcraft._item import Item, Items, take
from tlpcraft._native import (SLICE_NS, Caller, Path, Pointer, encode, lib,
                              remark, settings)


class Target:
    """This machine's devices, a fabric or a dump, from :func:`open`.

    Threads may share it; their calls take turns. After ``os.fork()``, it
    is closed, and its claims stay with the parent.
    """

    def __init__(self, name: str) -> None:
        self._caller = caller = Caller()
        self._claims: list[Claim] = []
        address = lib.tlpcraft_open(encode(name), caller.error)
        if address is None:
            raise caller.failure()
        self._pointer = Pointer(address, lib.tlpcraft_close, "target")
        lib.tlpcraft_set_wait_slice(self._pointer.get(), SLICE_NS)
        self.name = name

    def device(self, name: str, *, map: Path | None = None,
               force: bool = False, shared: bool = False,
               no_predict: bool = False, width: int | None = None) -> Device:
        """Find a function, by any DEVICE that the command takes.

        The options are the command's, and hold for each use of the device.
        """
        words = settings(map=map, force=force, shared=shared, width=width,
                         no_predict=no_predict)
        with self._caller.lock:
            address = lib.tlpcraft_device_open(
                self._pointer.get(), encode(name), words, self._caller.error)
            if address is None:
                raise self._caller.failure()
        return Device(self, address)

    def functions(self, selection: str = "all") -> list[Item]:
        """Describe the functions, or those that fit ``all:KEY=VALUE,...``."""
        caller, items = self._caller, c_void_p()
        with caller.lock:
            caller.check(lib.tlpcraft_list(
                self._pointer.get(), encode(selection), items, caller.error))
        return list(Items(items))

    def probe(self, device: str | None = None) -> list[Item]:
        """Give the findings of ``probe``, for one function or for all."""
        caller, address = self._caller, c_void_p()
        name = None if device is None else encode(device)
        with caller.lock:
            caller.check(lib.tlpcraft_probe(self._pointer.get(), name, address,
                                            caller.error))
        items = list(Items(address))
        if any(item.get("partial") for item in items):
            remark("partial", "only part of config space could be checked",
                   "run as root, or use a whole dump")
        return [item for item in items if item.type == "finding"]

    def send(self, tlp: Item | bytes, *, any_tag: bool = False,
             force: bool = False, shared: bool = False,
             no_predict: bool = False, malformed: bool = False,
             trace: bool = False, width: int | None = None) -> Item:
        """Send one TLP, and give the exchange. UR is an answer, not an error.
        """
        wire = memoryview(tlp.wire if isinstance(tlp, Item) else tlp).tobytes()
        words = settings(any_tag=any_tag, force=force, shared=shared,
                         no_predict=no_predict, malformed=malformed,
                         trace=trace, width=width)
        caller, exchange = self._caller, c_void_p()
        with caller.lock:
            caller.check(lib.tlpcraft_send(self._pointer.get(), wire,
                                           len(wire), words, exchange,
                                           caller.error))
        return take(exchange)

    def sleep(self, seconds: float) -> None:
        """Let time pass. A fabric stands still during ``time.sleep()``."""
        self._caller.wait(lambda left_ns: lib.tlpcraft_sleep(
            self._pointer.get(), left_ns, self._caller.error), seconds)

    def close(self) -> None:
        """Release the claims that were made through it, and close it."""
        with self._caller.lock, contextlib.ExitStack() as stack:
            stack.callback(self._pointer.close)
            for claim in self._claims:
                stack.callback(claim._end)

    def __enter__(self) -> Target:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open(name: str = "host") -> Target:
    """Open any target that ``-t`` takes, such as ``host`` or ``sim``."""
    return Target(name)
