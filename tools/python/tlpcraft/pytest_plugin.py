# SPDX-License-Identifier: GPL-2.0-only
"""For pytest: the fixture ``target``, chosen by ``--tlpcraft-target``."""

from __future__ import annotations

import os
from typing import Iterator

import pytest

import tlpcraft


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--tlpcraft-target", metavar="TARGET",
        default=os.environ.get("TLPCRAFT_TARGET") or "sim",
        help="what the fixture 'target' opens: host, sim:FILE and so on "
             "(default: $TLPCRAFT_TARGET, or else sim)")


@pytest.fixture
def target(request: pytest.FixtureRequest) -> Iterator[tlpcraft.Target]:
    """A tlpcraft target for one test. Its claims end with the test."""
    with tlpcraft.open(request.config.getoption("tlpcraft_target")) as opened:
        yield opened
