# SPDX-License-Identifier: GPL-2.0-only
"""Sphinx settings that turn the lessons alone into the page's data."""

import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent))

extensions: list[str] = ["page_builder"]
