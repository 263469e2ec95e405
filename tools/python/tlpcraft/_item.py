# SPDX-License-Identifier: GPL-2.0-only
"""Results, which have the types and keys of the command's JSON."""

from __future__ import annotations

import errno
import json
import re
from ctypes import c_void_p
from typing import Any, Iterator, Mapping

from tlpcraft._native import (SLICE_NS, Caller, Pointer, give_way, lib, remark,
                              text)

_HEX = re.compile("0x[0-9a-f]+")


def _convert(key: str, value: Any) -> Any:
    if not isinstance(value, str) or key in ("text", "name", "path"):
        return value
    if key in ("wire", "data"):
        return bytes.fromhex(value)
    return int(value, 16) if _HEX.fullmatch(value) else value


class Item(Mapping[str, Any]):
    """A result, whose keys are also attributes: ``item.kind``.

    What JSON has in hex is an ``int``, and ``wire`` and ``data`` are
    ``bytes``. A key that does not apply is absent.
    """

    def __init__(self, keys: Mapping[str, Any]) -> None:
        self._keys = {key: _convert(key, value) for key, value in keys.items()}

    def __getitem__(self, key: str) -> Any:
        return self._keys[key]

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_") or key not in self._keys:
            raise AttributeError(f"this item has no key {key!r}")
        return self._keys[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __repr__(self) -> str:
        return f"Item({self._keys!r})"


def take(address: c_void_p) -> Item:
    """Convert an item of the library, and free that."""
    try:
        encoded = lib.tlpcraft_item_json(address)
    finally:
        lib.tlpcraft_item_free(address)
    if encoded is None:
        raise MemoryError
    item: Item = json.loads(text(encoded), object_hook=Item)
    return item


class Items(Iterator[Item]):
    """An iterator over items. As a context manager, it closes its file."""

    def __init__(self, address: c_void_p, only: str | None = None) -> None:
        self._pointer = Pointer(address.value, lib.tlpcraft_items_free,
                                "iterator")
        self._caller = Caller()
        self._only = only
        lib.tlpcraft_items_set_wait_slice(self._pointer.get(), SLICE_NS)

    def __next__(self) -> Item:
        caller = self._caller
        while True:
            address = c_void_p()
            # The item shares a count of its users with the sequence.
            with caller.lock:
                result = lib.tlpcraft_items_next(self._pointer.get(), address,
                                                 caller.error)
                if result != -errno.EINTR and not caller.check(result):
                    raise StopIteration
                item = take(address) if address else None
            if item is None:
                give_way()
            elif item["type"] == "remark":
                remark(item.reason, item.message, item.fix)
            elif self._only in (None, item["type"]):
                return item

    def close(self) -> None:
        """Close the file that is being read."""
        with self._caller.lock:
            self._pointer.close()

    def __enter__(self) -> Items:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
