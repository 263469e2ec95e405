# SPDX-License-Identifier: GPL-2.0-only
"""One function of a target."""

from __future__ import annotations

import contextlib
import operator
import sys
from ctypes import c_char, c_char_p, c_size_t, c_uint64, c_void_p
from typing import TYPE_CHECKING

from tlpcraft._claim import Claim
from tlpcraft._item import Item, take
from tlpcraft._native import (Caller, Error, Held, Pointer, SettingCallback,
                              device_read, encode, lib, settings, spell, text)

if TYPE_CHECKING:
    from tlpcraft._target import Target

# An array is passed by its address.
_Value = c_uint64 * 1


def _masked(value: int | str, mask: int | None) -> bytes:
    return spell(value) + (b"" if mask is None else b":" + spell(mask))


class Device:
    """A function, from :meth:`Target.device`. It closes with its target.

    A *place* is any PLACE that the command takes: ``"bar0+4"``, ``"3c.b"``,
    ``"DevCtl.MaxPayload"`` or a name in the device's map.
    """

    def __init__(self, target: Target, address: int) -> None:
        self._target = target
        self._caller: Caller = target._caller
        self._pointer = Pointer(address, lib.tlpcraft_device_close, "device")

    def _get(self) -> Held:
        target, device = self._target._pointer.get(), self._pointer.get()
        return Held(device.value, device, target)

    def _function(self) -> Held:
        device = self._get()
        return Held(lib.tlpcraft_device_function(device), device)

    @property
    def address(self) -> str:
        """Such as ``"03:00.0"``."""
        with self._caller.lock:
            device = self._get()
            return text(lib.tlpcraft_device_name(device))

    def read(self, place: str) -> int:
        """Read a register or a field. A doubtful value gets a :class:`Remark`.
        """
        caller, value = self._caller, _Value()
        with caller.lock:
            # These hold what _get() would, and faster. It only raises here.
            target, device = self._target._pointer.held, self._pointer.held
            if target is None or device is None:
                self._get()
            result = device_read(device, encode(place), value, caller.error)
            if result:
                caller.check_remark(result)
        number: int = value[0]
        return number

    def read_text(self, place: str) -> str:
        """The same, but a field gives its meaning: ``"8GT/s"``."""
        caller, value = self._caller, c_char_p()
        with caller.lock:
            device = self._get()
            result = caller.check(lib.tlpcraft_device_read_text(
                device, encode(place), value, caller.error))
            words = text(value.value or b"")
            caller.check_remark(result)
        return words

    def write(self, place: str, value: int | str,
              mask: int | None = None) -> None:
        """Write a number, or a value such as ``"512B"``.

        For a field or with ``mask``, the other bits are read and kept.
        """
        caller, word = self._caller, _masked(value, mask)
        with caller.lock:
            caller.check_remark(lib.tlpcraft_device_write_text(
                self._get(), encode(place), word, caller.error))

    def dump(self, place: str, size: int) -> bytes:
        """Read ``size`` bytes from a place on."""
        if not 0 <= operator.index(size) <= sys.maxsize:
            raise Error("bad-number", f"{size} is not a number of bytes",
                        "give one that fits the place")
        caller, word, done = self._caller, encode(place), c_size_t()
        with caller.lock:
            caller.check(lib.tlpcraft_device_dump(self._get(), word, None,
                                                  size, None, caller.error))
        room = (c_char * size)()
        caller.wait(lambda _: lib.tlpcraft_device_dump(
            self._get(), word, room, size, done, caller.error))
        return room.raw

    def load(self, place: str, data: bytes | bytearray | memoryview) -> None:
        """Write bytes from a place on."""
        caller, done = self._caller, c_size_t()
        word, copy = encode(place), memoryview(data).tobytes()
        caller.wait(lambda _: lib.tlpcraft_device_load(
            self._get(), word, copy, len(copy), done, caller.error))

    def poll(self, place: str, value: int | str, mask: int | None = None, *,
             timeout: float = 1) -> int:
        """Wait until the bits of ``mask`` have ``value``, and give all bits.

        After ``timeout`` seconds, which on a fabric are virtual, it raises.
        """
        caller, word, last = self._caller, _masked(value, mask), c_uint64()
        caller.wait(lambda left_ns: lib.tlpcraft_device_poll(
            self._get(), encode(place), word, left_ns, last, caller.error),
            timeout)
        return last.value

    def reset(self, method: str | None = None) -> None:
        """Reset the function, or all below a bridge."""
        caller, word = self._caller, None if method is None else encode(method)
        with caller.lock:
            caller.check(lib.tlpcraft_device_reset(self._get(), word,
                                                   caller.error))

    def probe(self) -> list[Item]:
        """Give the findings of ``probe`` for the function and its path."""
        return self._target.probe(self.address)

    def claim(self, *, buffer: int | None = None, at: int | None = None,
              dma_bits: int | None = None, irq: str | None = None,
              vectors: int | None = None, no_iommu: bool = False) -> Claim:
        """Give the function ``buffer`` bytes for DMA, and count interrupts."""
        words = settings(buffer=buffer, at=at, dma_bits=dma_bits, irq=irq,
                         vectors=vectors, no_iommu=no_iommu)
        caller, made = self._caller, c_void_p()
        with caller.lock:
            device = self._get()
            try:
                caller.check(lib.tlpcraft_device_claim(device, words, made,
                                                       caller.error))
                return Claim(self, take(made))
            except BaseException:
                # Ctrl-C during the call is raised once the claim is made.
                if made:
                    lib.tlpcraft_device_release(device, None, caller.error)
                raise

    def get(self, key: str) -> str:
        """Give a setting or a report of a fabric's function."""
        caller, values = self._caller, list[bytes]()
        keep = SettingCallback(lambda _, __, value: values.append(value))
        with caller.lock:
            caller.check(lib.tlpcraft_get(
                self._target._pointer.get(), self._function(), encode(key),
                keep, None, caller.error))
        return text(b"".join(values))

    def set(self, **values: str | int) -> None:
        """Change settings of a fabric's function: ``set(fault="ur")``."""
        with self._caller.lock:
            for key, value in values.items():
                # Some settings read "64" as hex, and some take only words.
                words = ([encode(value)] if isinstance(value, str) else
                         [spell(value), b"%d" % value])
                if all(lib.tlpcraft_set(
                        self._target._pointer.get(), self._function(),
                        encode(key), word, self._caller.error)
                       for word in words):
                    raise self._caller.failure()

    def close(self) -> None:
        """Release its claim, if it has made one, and close it."""
        with self._caller.lock, contextlib.ExitStack() as stack:
            stack.callback(self._pointer.close)
            for claim in self._target._claims:
                if claim.device is self:
                    stack.callback(claim._end)

    def __enter__(self) -> Device:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
