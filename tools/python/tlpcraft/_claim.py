# SPDX-License-Identifier: GPL-2.0-only
"""A claimed function's buffer and interrupts."""

from __future__ import annotations

import atexit
import contextlib
import mmap
import os
from ctypes import c_void_p
from typing import TYPE_CHECKING

from tlpcraft._item import Item, Items
from tlpcraft._native import Error, Held, lib

if TYPE_CHECKING:
    from tlpcraft._device import Device


class Claim:
    """A claim, from :meth:`Device.claim`.

    It ends with its ``with`` block, its device, its target or the program.
    ``address`` is the buffer's on the bus, ``size`` is in bytes, and ``info``
    is the claim's :class:`Item`.
    """

    def __init__(self, device: Device, info: Item) -> None:
        self.device, self.info = device, info
        self.address: int = info.address
        self.size: int = info.size
        self._view: memoryview | None = None
        self._pid = os.getpid()
        device._target._claims.append(self)
        atexit.register(self.release)

    def _get(self) -> Held:
        if self not in self.device._target._claims:
            raise Error("closed", "the claim has been released",
                        "claim the device again")
        return self.device._get()

    @property
    def buffer(self) -> memoryview:
        """The memory that the device can reach.

        After the release, using it raises. A slice that was kept is then
        ordinary memory. A fabric in the module has none that can be mapped.
        """
        caller = self.device._caller
        with caller.lock:
            device = self._get()
            if self._view is None:
                fd = caller.check(lib.tlpcraft_device_buffer(device,
                                                             caller.error))
                try:
                    self._view = memoryview(mmap.mmap(fd, self.size))
                finally:
                    os.close(fd)
            return self._view

    def irq(self, vector: int | None = None, *,
            timeout: float = 1) -> list[Item]:
        """Give the interrupts that have come, or wait for the next.

        Each item has a ``vector`` and a ``count``. It raises after ``timeout``
        seconds, which on a fabric are virtual, or if DMA was blocked.
        """
        if vector is not None and not 0 <= vector < 2 ** 31:
            raise Error("no-such-vector", f"there is no vector {vector}",
                        "count them from 0")
        caller, address = self.device._caller, c_void_p()
        caller.wait(lambda left_ns: lib.tlpcraft_device_irq(
            self._get(), -1 if vector is None else vector, left_ns, address,
            caller.error), timeout)
        items = list(Items(address))
        for item in items:
            if item.type == "finding":
                raise Error(item.rule, item.message, item.fix)
        return items

    def release(self) -> list[Item]:
        """End the claim, and give a finding for each DMA that was blocked."""
        caller, address = self.device._caller, c_void_p()
        with caller.lock:
            if (self not in self.device._target._claims
                    or os.getpid() != self._pid):
                return []
            device = self._get()
            self.device._target._claims.remove(self)
            atexit.unregister(self.release)
            # One that has been lent out, as to numpy, keeps its mapping.
            with contextlib.suppress(BufferError):
                if self._view is not None:
                    self._view.release()
            self._view = None
            caller.check(lib.tlpcraft_device_release(device, address,
                                                     caller.error))
        return list(Items(address, "finding"))

    def __enter__(self) -> Claim:
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()
