# SPDX-License-Identifier: GPL-2.0-only
"""Packets, logs and captures, none of which need a target."""

from __future__ import annotations

from ctypes import c_void_p
from typing import Any, Callable

from tlpcraft._item import Item, Items, take
from tlpcraft._native import Caller, Path, array, encode, lib, settings, spell


def _call(function: Callable[..., int], *arguments: Any) -> c_void_p:
    caller, result = Caller(), c_void_p()
    caller.check(function(*arguments, result, caller.error))
    return result


def parse(wire: bytes | bytearray | memoryview) -> Item:
    """Give a TLP's ``kind``, fields, ``violations`` and ``sentence``."""
    wire = memoryview(wire).tobytes()
    return take(_call(lib.tlpcraft_describe, wire, len(wire)))


def build(kind: str, *, malformed: bool = False,
          **fields: int | str | bytes) -> Item:
    """Make a TLP, as in ``build("MRd", address=0x1000, bytes=4).wire``."""
    words = [encode(name) + b"=" + spell(value)
             for name, value in fields.items()]
    return take(_call(lib.tlpcraft_compose, array([encode(kind), *words]),
                      settings(malformed=malformed)))


def decode(log: str | bytes, *, swap: bool = False, dw0_last: bool = False,
           flit: bool = False) -> Items:
    """Iterate over the errors and TLPs in a log's text, or in a capture."""
    if isinstance(log, str):
        log = log.encode(errors="surrogateescape")
    log = memoryview(log).tobytes()
    return Items(_call(lib.tlpcraft_decode_bytes, log, len(log),
                       settings(swap=swap, dw0_last=dw0_last, flit=flit)))


def decode_file(path: Path, *, swap: bool = False, dw0_last: bool = False,
                flit: bool = False) -> Items:
    """The same for a file of any size, which is read as items are taken.

    It may be a pipe, whose items come as its lines do.
    """
    return Items(_call(lib.tlpcraft_decode, encode(path),
                       settings(swap=swap, dw0_last=dw0_last, flit=flit)))


def check(path: Path, *, mps: int | None = None, mrrs: int | None = None,
          rcb: int | None = None, tcs: int | None = None,
          no_prefixes: bool = False, timeout: float | None = None,
          whole: bool = False) -> Items:
    """Iterate over a finding for each rule that a capture's TLPs break."""
    words = settings(mps=mps, mrrs=mrrs, rcb=rcb, tcs=tcs, whole=whole,
                     no_prefixes=no_prefixes,
                     timeout=None if timeout is None else f"{timeout:.9f}s")
    return Items(_call(lib.tlpcraft_check, encode(path), words), "finding")
