# SPDX-License-Identifier: GPL-2.0-only
"""For pip. The wheel brings the library and the maps, which make builds."""

import os
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

TOP = Path(__file__).resolve().parents[2]


def make(*arguments: str) -> str:
    return subprocess.run(["make", "-s", "-C", str(TOP), *arguments], text=True,
                          check=True, stdout=subprocess.PIPE).stdout.strip()


class BuildWithLibrary(build_py):
    def run(self) -> None:
        super().run()
        package = Path(self.build_lib, "tlpcraft")
        make(f"-j{os.cpu_count()}", "O=build", "build/libtlpcraft.so.1")
        (package / "lib").mkdir(exist_ok=True)
        shutil.copy(TOP / "build/libtlpcraft.so.1", package / "lib")
        shutil.copytree(TOP / "tools/maps", package / "share/tlpcraft/maps",
                        dirs_exist_ok=True)


class ForOneMachine(Distribution):
    def has_ext_modules(self) -> bool:
        return True


setup(version=make("print-VERSION"), packages=["tlpcraft"],
      package_data={"tlpcraft": ["py.typed"]}, distclass=ForOneMachine,
      cmdclass={"build_py": BuildWithLibrary})
