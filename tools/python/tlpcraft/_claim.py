# SPDX-License-Identifier: GPL-2.0-only
"""A claimed function's buffer and interrupts."""

from __future__ import annotations

import atexit
import contextlib
import errno
import mmap
import operator
import os
from ctypes import c_uint64, c_void_p
from typing import TYPE_CHECKING

from tlpcraft._item import Item, Items
from tlpcraft._native import Error, Held, lib, remark

if TYPE_CHECKING:
    from tlpcraft._device import Device


def _identity(finding: Item) -> object:
    return finding.rule, finding.get("direction"), finding.get("address")


def _is_usable(view: memoryview) -> bool:
    try:
        return view.nbytes > 0
    except ValueError:
        return False


class Claim:
    """A claim, from :meth:`Device.claim`.

    It ends with its ``with`` block, its device, its target or the program,
    unless that is killed or calls ``os._exit()``.
    ``address`` is the buffer's on the bus, ``size`` is in bytes, and ``info``
    is the claim's :class:`Item`.
    """

    def __init__(self, device: Device, info: Item) -> None:
        self.device, self.info = device, info
        self.address: int = info.address
        self.size: int = info.size
        self._view: memoryview | None = None
        self._due: list[Item] = []
        self._told: set[object] = set()
        self._pid = os.getpid()
        device._target._claims.append(self)
        atexit.register(self._end)

    def _get(self) -> Held:
        if self not in self.device._target._claims:
            raise Error("closed", "the claim has been released",
                        "claim the device again")
        return self.device._get()

    @property
    def buffer(self) -> memoryview:
        """The memory that the device can reach.

        After the release, using it raises ``ValueError``; a slice that was
        kept stays mapped. A fabric in the module has none that can be mapped.
        """
        caller = self.device._caller
        with caller.lock:
            device = self._get()
            if self._view is None or not _is_usable(self._view):
                fd = caller.check(lib.tlpcraft_device_buffer(device,
                                                             caller.error))
                try:
                    self._view = memoryview(mmap.mmap(fd, self.size))
                finally:
                    os.close(fd)
            return self._view

    def _sort(self, items: Items) -> None:
        findings: list[Item] = []
        for item in items:
            (findings if item.type == "finding" else self._due).append(item)
        self._told.update(map(_identity, findings))
        for item in findings:
            if item.severity == "error":
                raise Error(item.rule, item.message, item.fix)
        for item in findings:
            remark(item.rule, item.message, item.fix)

    def irq(self, vector: int | None = None, *,
            timeout: float = 1) -> list[Item]:
        """Give the interrupts that have come, or wait for the next.

        Each item has a ``vector`` and a ``count``. It raises after ``timeout``
        seconds, which on a fabric are virtual. It also raises if DMA has been
        blocked, and the next call then gives any interrupt that came with it.
        """
        if vector is not None and not 0 <= operator.index(vector) < 2 ** 31:
            raise Error("no-such-vector", f"there is no vector {vector}",
                        "count them from 0")
        caller, found = self.device._caller, list[Item]()

        def take_due() -> list[Item]:
            found.extend(item for item in self._due
                         if vector in (None, item.vector))
            self._due = [item for item in self._due
                         if vector not in (None, item.vector)]
            return found

        def step(left_ns: c_uint64) -> int:
            device, address = self._get(), c_void_p()
            if take_due():
                return 0
            result: int = lib.tlpcraft_device_irq(
                device, -1 if vector is None else vector, left_ns, address,
                caller.error)
            if result < 0:
                return result
            self._sort(Items(address))
            return 0 if take_due() else -errno.EINTR

        caller.wait(step, timeout)
        return found

    def release(self) -> list[Item]:
        """End the claim, and give a finding for each DMA that was blocked.

        A claim that ends in another way gets a :class:`Remark` for each that
        :meth:`irq` has not met.
        """
        caller, address = self.device._caller, c_void_p()
        with caller.lock:
            if (self not in self.device._target._claims
                    or os.getpid() != self._pid):
                return []
            device = self._get()
            try:
                caller.check(lib.tlpcraft_device_release(device, address,
                                                         caller.error))
            finally:
                self._forget()
        *findings, end = Items(address)
        if "bus_master" not in end:
            remark("bus-master", f"Bus Master of {end.device} could not be "
                   "seen to be off", "see its state with: tlpcraft probe")
        return findings

    def _forget(self) -> None:
        self.device._target._claims.remove(self)
        atexit.unregister(self._end)
        # One that has been lent out, as to numpy, keeps its mapping.
        with contextlib.suppress(BufferError):
            if self._view is not None:
                self._view.release()
        self._view = None

    def _end(self) -> None:
        try:
            findings = self.release()
        except Error as error:
            # As after an unplug, whose own error must not be hidden.
            if error.reason not in ("not-claimed", "gone"):
                raise
            remark("claim-ended", "the claim had already ended")
            return
        for item in findings:
            if _identity(item) not in self._told:
                remark(item.rule, item.message, item.fix)

    def __enter__(self) -> Claim:
        return self

    def __exit__(self, *exception: object) -> None:
        self._end()
