# SPDX-License-Identifier: GPL-2.0-only
"""The shared library. Only numbers, text and opaque pointers cross to it."""

from __future__ import annotations

import ctypes
import errno
import functools
import operator
import os
import sys
import threading
import time
import warnings
import weakref
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_uint64, c_void_p
from typing import Any, Callable, NoReturn, Union

SONAME = "libtlpcraft.so.1"
SLICE_NS = 20_000_000

_ENCODING = sys.getfilesystemencoding()
_ERRORS = sys.getfilesystemencodeerrors()

Path = Union[str, "os.PathLike[str]"]
Setting = Union[Path, int, bool, None]

SettingCallback = ctypes.CFUNCTYPE(None, c_void_p, c_char_p, c_char_p)
_PTR, _TEXT, _WORDS = c_void_p, c_char_p, POINTER(c_char_p)
_OUT, _U64, _SIZE = POINTER(c_void_p), POINTER(c_uint64), POINTER(c_size_t)

# The result, and then the arguments, of each function that is used
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "error_new": (_PTR,),
    "error_text": (_TEXT, _PTR, _TEXT),
    "error_free": (None, _PTR),
    "item_json": (_TEXT, _PTR),
    "item_free": (None, _PTR),
    "items_next": (c_int, _PTR, _OUT, _PTR),
    "items_set_wait_slice": (None, _PTR, c_uint64),
    "items_free": (None, _PTR),
    "describe": (c_int, _TEXT, c_size_t, _OUT, _PTR),
    "compose": (c_int, _WORDS, _WORDS, _OUT, _PTR),
    "decode": (c_int, _TEXT, _WORDS, _OUT, _PTR),
    "decode_bytes": (c_int, _PTR, c_size_t, _WORDS, _OUT, _PTR),
    "check": (c_int, _TEXT, _WORDS, _OUT, _PTR),
    "open": (_PTR, _TEXT, _PTR),
    "close": (None, _PTR),
    "set_wait_slice": (None, _PTR, c_uint64),
    "list": (c_int, _PTR, _TEXT, _OUT, _PTR),
    "probe": (c_int, _PTR, _TEXT, _OUT, _PTR),
    "send": (c_int, _PTR, _TEXT, c_size_t, _WORDS, _OUT, _PTR),
    "sleep": (c_int, _PTR, _U64, _PTR),
    "get": (c_int, _PTR, _PTR, _TEXT, SettingCallback, _PTR, _PTR),
    "set": (c_int, _PTR, _PTR, _TEXT, _TEXT, _PTR),
    "device_open": (_PTR, _PTR, _TEXT, _WORDS, _PTR),
    "device_close": (None, _PTR),
    "device_name": (_TEXT, _PTR),
    "device_function": (_PTR, _PTR),
    "device_read": (c_int, _PTR, _TEXT, _U64, _PTR),
    "device_read_text": (c_int, _PTR, _TEXT, _WORDS, _PTR),
    "device_write_text": (c_int, _PTR, _TEXT, _TEXT, _PTR),
    "device_dump": (c_int, _PTR, _TEXT, _PTR, c_size_t, _SIZE, _PTR),
    "device_load": (c_int, _PTR, _TEXT, _PTR, c_size_t, _SIZE, _PTR),
    "device_poll": (c_int, _PTR, _TEXT, _TEXT, _U64, _U64, _PTR),
    "device_reset": (c_int, _PTR, _TEXT, _PTR),
    "device_claim": (c_int, _PTR, _WORDS, _OUT, _PTR),
    "device_buffer": (c_int, _PTR, _PTR),
    "device_irq": (c_int, _PTR, c_int, _U64, _OUT, _PTR),
    "device_release": (c_int, _PTR, _OUT, _PTR),
}


def _load() -> ctypes.CDLL:
    # A package from Debian leaves the library to the loader. Others bring it.
    own = os.path.join(os.path.dirname(__file__), "lib", SONAME)
    library = ctypes.CDLL(own if os.path.exists(own) else SONAME)
    for name, (result, *arguments) in PROTOTYPES.items():
        function = getattr(library, f"tlpcraft_{name}")
        function.restype, function.argtypes = result, arguments
    return library


lib = _load()

# Reads come in loops, and ctypes is slow to check arguments against a
# prototype. This copy has none, so give it only bytes and objects of ctypes.
device_read = lib["tlpcraft_device_read"]


class _Report(Exception):
    def __init__(self, reason: str, message: str, fix: str = "") -> None:
        super().__init__(reason, message, fix)
        self.reason, self.message, self.fix = reason, message, fix

    def __str__(self) -> str:
        return f"{self.message}; {self.fix}" if self.fix else self.message


class Error(_Report):
    """A failure.

    ``reason`` is a stable code such as ``"no-such-device"``, ``message`` is
    the cause, and ``fix`` is the next step or empty.
    """


class Remark(_Report, UserWarning):
    """The warning that a result is in doubt, as a read of all ones is.

    It has the attributes of :class:`Error`.
    """


def remark(reason: str, message: str, fix: str = "") -> None:
    """Warn, in the name of the line that has called into the package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(Remark(reason, message, fix), stacklevel=level)


class Held(c_void_p):
    """An argument for the library, which keeps what it needs from being freed.

    A signal handler can close an object between any two steps of a call.
    """

    def __init__(self, address: int | None, *needs: Held) -> None:
        self.value, self._needs = address, needs

    def __reduce__(self) -> NoReturn:
        raise TypeError("an object of the library cannot be copied")


class Owned(Held):
    """An object of the library, which is freed when nothing holds it."""

    _free: Callable[[], object] = int
    # Python code in a finalizer would swallow a KeyboardInterrupt.
    __del__ = property(operator.attrgetter("_free"))

    def __init__(self, address: int | None,
                 free: Callable[[int], None]) -> None:
        if address is None:
            raise MemoryError
        super().__init__(address)
        self._free = functools.partial(free, address)


class _ForkAware:
    """An object that is told when it has come into a child of ``fork()``."""

    # A WeakSet would run Python code in a finalizer.
    _all: set[weakref.ref[_ForkAware]] = set()

    def __init__(self) -> None:
        self._all.add(weakref.ref(self, self._all.discard))

    def _enter_child(self) -> None:
        raise NotImplementedError

    @classmethod
    def tell_all(cls) -> None:
        for reference in cls._all.copy():
            alive = reference()
            if alive:
                alive._enter_child()


os.register_at_fork(after_in_child=_ForkAware.tell_all)


class Pointer(_ForkAware):
    """An object of the library, which is not used once it is closed."""

    def __init__(self, address: int | None, free: Callable[[int], None],
                 name: str) -> None:
        self.held: Held | None = Owned(address, free)
        self._inherited: Held | None = None
        self._name = name
        super().__init__()

    def _enter_child(self) -> None:
        # A socket or a file would give its answers to either process.
        self.held, self._inherited = None, self.held or self._inherited

    def get(self) -> Held:
        held = self.held
        if held is not None:
            return held
        if self._inherited:
            raise Error("closed", f"the {self._name} is the parent process's",
                        "open it again after the fork")
        raise Error("closed", f"the {self._name} is closed", "open it again")

    def close(self) -> None:
        self.held = self._inherited = None


class Caller(_ForkAware):
    """The lock and the error of objects that one thread may use at a time."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.error = Owned(lib.tlpcraft_error_new(), lib.tlpcraft_error_free)
        super().__init__()

    def _enter_child(self) -> None:
        # The thread that holds the lock may be gone.
        self.lock = threading.RLock()

    def _words(self) -> list[str]:
        return [text(lib.tlpcraft_error_text(self.error, key))
                for key in (b"reason", b"message", b"fix")]

    def failure(self) -> Error:
        return Error(*self._words())

    def check(self, result: int) -> int:
        if result < 0:
            raise self.failure()
        return result

    def check_remark(self, result: int) -> None:
        if self.check(result):
            remark(*self._words())

    def wait(self, step: Callable[[c_uint64], Any],
             timeout: float = 0) -> None:
        """Between the steps, Ctrl-C and other threads get their turn."""
        if not timeout >= 0:
            raise Error("bad-option", f"a time cannot be {timeout}",
                        "give 0 or more seconds")
        left_ns = c_uint64(round(min(timeout, 2 ** 32) * 1e9))
        while True:
            with self.lock:
                result = step(left_ns)
                if result != -errno.EINTR:
                    self.check_remark(result)
                    return
            give_way()


def give_way() -> None:
    """A lock that is taken again at once would starve the other threads."""
    time.sleep(0.0001)


def text(encoded: bytes) -> str:
    return encoded.decode(errors="replace")


def encode(word: Path) -> bytes:
    encoded = (word.encode(_ENCODING, _ERRORS) if isinstance(word, str) else
               os.fsencode(word))
    if 0 in encoded:
        raise Error("usage", f"{word!r} has a NUL in it", "leave that out")
    return encoded


def spell(value: Path | int | bytes) -> bytes:
    """A value as the command takes it, whatever radix that assumes."""
    if isinstance(value, (bytes, bytearray, memoryview)):
        return value.hex().encode()
    if isinstance(value, (str, os.PathLike)):
        return encode(value)
    return hex(operator.index(value)).encode()


def array(words: list[bytes]) -> ctypes.Array[c_char_p]:
    return (c_char_p * (len(words) + 1))(*words, None)


def settings(**given: Setting) -> ctypes.Array[c_char_p]:
    words = []
    for name, value in given.items():
        key = encode(name.replace("_", "-"))
        if value is True:
            words.append(key)
        elif value is not None and value is not False:
            words.append(key + b"=" + spell(value))
    return array(words)
