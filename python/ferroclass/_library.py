"""Calls the C library in this process."""

from __future__ import annotations

import ctypes
import functools
import os
import sys

from ferroclass._errors import ReclassError

_PATH = os.path.join(os.path.dirname(os.path.abspath(__file__)), "libferroclass.so")


@functools.cache
def _load() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(_PATH)
    except OSError as error:
        raise ReclassError(f"cannot load the library of ferroclass: {error}") from error
    library.ferroclass_call.argtypes = [ctypes.c_char_p]
    library.ferroclass_call.restype = ctypes.c_void_p
    library.ferroclass_free.argtypes = [ctypes.c_void_p]
    library.ferroclass_free.restype = None
    return library


def exchange(request: bytes) -> bytes | None:
    """Return the reply, or None if this process inherited the library through a fork."""
    library = _load()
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
