"""Messages on a pipe. They are unbuffered, so that a forked child has nothing of its parent's to flush."""

import os

_HEADER = 8


def write(pipe: int, message: bytes) -> None:
    rest = memoryview(len(message).to_bytes(_HEADER, "big") + message)
    while rest:
        rest = rest[os.write(pipe, rest) :]


def read(pipe: int) -> bytes:
    return _read_exactly(pipe, int.from_bytes(_read_exactly(pipe, _HEADER), "big"))


def _read_exactly(pipe: int, size: int) -> bytes:
    message = bytearray(size)
    rest = memoryview(message)
    while rest:
        count = os.readv(pipe, [rest])
        if count == 0:
            raise EOFError("it closed its pipe")
        rest = rest[count:]
    return bytes(message)
