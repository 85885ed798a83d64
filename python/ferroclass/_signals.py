"""Makes calls of the library safe from the signal handlers of Python 3.9.

Before 3.10 they lack SA_ONSTACK, so one that is set after the library is loaded would run on Go's small stack.
"""

from __future__ import annotations

import signal
from collections.abc import Callable


def postponing_handlers(call: Callable[[bytes], int | None], request: bytes) -> int | None:
    """Hold back the signals that Python handles. It would run their handlers only after the call anyway."""
    handled = [number for number in range(1, signal.NSIG) if callable(signal.getsignal(number))]
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, handled)
        return call(request)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
