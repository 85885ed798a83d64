"""The program of the helper process."""

import _thread
import os
import time

from ferroclass import _frames, _library


def serve(parent: int) -> None:
    """Answer requests from standard input, each in its working directory, until the parent is gone."""
    _thread.start_new_thread(_end_with, (parent,))
    try:
        while True:
            _enter(_frames.read(0))
            _frames.write(1, _library.exchange(_frames.read(0)) or b"")
    except (EOFError, BrokenPipeError):
        os._exit(0)


def _enter(folder: bytes) -> None:
    try:
        os.chdir(folder)
    except OSError:
        os.chdir("/")  # absolute paths still work, and no relative one finds the files of an earlier request


def _end_with(parent: int) -> None:
    """A closed pipe goes unnoticed during a long call, or if a fork has leaked its other end."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)
