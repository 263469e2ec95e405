# SPDX-License-Identifier: GPL-2.0-only
"""Reach PCIe devices, real or modelled, and read logs and captures."""

from tlpcraft._claim import Claim
from tlpcraft._device import Device
from tlpcraft._item import Item, Items
from tlpcraft._native import Error, Remark
from tlpcraft._target import Target, open
from tlpcraft._trace import build, check, decode, decode_file, parse

__all__ = [
    "Claim", "Device", "Error", "Item", "Items", "Remark", "Target",
    "build", "check", "decode", "decode_file", "open", "parse",
]
