"""Calls the C library in this process. The helper process imports this too, so it imports little."""

from __future__ import annotations

import ctypes
import os
import sys

_PATH = os.path.join(os.path.dirname(os.path.abspath(__file__)), "libferroclass.so")
_library: ctypes.CDLL | None = None


def _load() -> ctypes.CDLL:
    global _library  # noqa: PLW0603 (functools is slow to import)
    try:
        library = ctypes.CDLL(_PATH)
    except OSError as error:
        from ferroclass._errors import ReclassError

        raise ReclassError(f"cannot load the library of ferroclass: {error}") from error
    library.ferroclass_call.argtypes = [ctypes.c_char_p]
    library.ferroclass_call.restype = ctypes.c_void_p
    library.ferroclass_free.argtypes = [ctypes.c_void_p]
    library.ferroclass_free.restype = None
    _library = library
    return library


def exchange(request: bytes) -> bytes | None:
    """Return the reply, or None if this process inherited the library through a fork."""
    library = _library or _load()
    if sys.version_info >= (3, 10):
        reply = library.ferroclass_call(request)
    else:
        from ferroclass._signals import postponing_handlers

        reply = postponing_handlers(library.ferroclass_call, request)
    if reply is None:
        return None
    try:
        return ctypes.string_at(reply)
    finally:
        library.ferroclass_free(reply)
