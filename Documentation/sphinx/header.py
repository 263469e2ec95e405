# SPDX-License-Identifier: GPL-2.0-only
"""The directive "header", which takes in a C header's kernel-doc comments."""

import os
import subprocess
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

INCLUDE = Path(__file__).resolve().parents[2] / "include"


class Header(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        path = str(INCLUDE / self.arguments[0])
        text = subprocess.run([os.environ["KERNEL_DOC"], "-rst", "-sphinx-version", "3.1", path],
                              check=True, stdout=subprocess.PIPE, text=True).stdout
        self.state_machine.insert_input(text.expandtabs().splitlines(), path)
        return []


def setup(app: Sphinx) -> None:
    app.add_directive("header", Header)
