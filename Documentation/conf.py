# SPDX-License-Identifier: GPL-2.0-only
"""Sphinx settings for the manual."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent / "sphinx"))

extensions: list[str] = ["sphinx.ext.autodoc", "header"]
autodoc_member_order: str = "bysource"
project: str = "tlpcraft"
highlight_language: str = "none"
html_show_copyright: bool = False
# Wide enough for the command's 100 columns.
html_theme_options: dict[str, str] = {"page_width": "1240px", "body_max_width": "none"}
