# SPDX-License-Identifier: GPL-2.0-only
"""Print where this Python looks for packages that are installed in a prefix."""

import site
import sys
import sysconfig

prefix: str = sys.argv[1].rstrip("/")
searched: list[str] = [
    path for path in (*site.getsitepackages(), site.getusersitepackages())
    if path.startswith(f"{prefix}/lib")]
print(searched[0] if searched else
      sysconfig.get_path("purelib", "posix_prefix", {"base": prefix}))
