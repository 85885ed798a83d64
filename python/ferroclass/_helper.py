"""Calls the C library through a helper process, for a forked child: Go's runtime does not survive a fork."""

from __future__ import annotations

import _thread
import os
import sys

from ferroclass import _frames
from ferroclass._errors import ReclassError

# With -I and -S no variable, working directory or .pth file adds code, so the package's place is passed on.
# An empty module stands in for its __init__, whose imports would double the helper's start.
_PROGRAM = """import sys
package = sys.modules["ferroclass"] = type(sys)("ferroclass")
package.__path__ = [sys.argv[1]]
from ferroclass._serve import serve
serve(int(sys.argv[2]))"""
_PACKAGE = os.path.dirname(os.path.abspath(__file__))
_SIGKILL = 9


class _Helper:
    """A running helper. It ends when its input is closed."""

    def __init__(self) -> None:
        its_input, self.requests = os.pipe()
        self.replies, its_output = os.pipe()
        command = [sys.executable, "-I", "-S", "-c", _PROGRAM, _PACKAGE, str(os.getpid())]
        actions = [(os.POSIX_SPAWN_DUP2, its_input, 0), (os.POSIX_SPAWN_DUP2, its_output, 1)]
        try:
            # In a group of its own, it is spared the Ctrl-C that is meant for the host.
            self.pid = os.posix_spawn(sys.executable, command, os.environ, file_actions=actions, setpgroup=0)
        except OSError:
            self.close()
            raise
        finally:
            os.close(its_input)
            os.close(its_output)

    def exchange(self, request: bytes) -> bytes:
        _frames.write(self.requests, _working_directory())
        _frames.write(self.requests, request)
        return _frames.read(self.replies)

    def close(self) -> None:
        os.close(self.requests)
        os.close(self.replies)

    def stop(self) -> None:
        self.close()
        try:
            if os.waitpid(self.pid, os.WNOHANG)[0] == 0:
                os.kill(self.pid, _SIGKILL)
                os.waitpid(self.pid, 0)
        except (ChildProcessError, ProcessLookupError):
            pass  # the host has collected it


class _Channel:
    """The one helper of this process, started when it is first needed."""

    def __init__(self) -> None:
        self._lock = _thread.allocate_lock()
        self._helper: _Helper | None = None
        self._posted: list[bytes] = []

    def exchange(self, request: bytes) -> bytes:
        with self._lock:
            try:
                try:
                    return self._attempt(request)
                except (EOFError, BrokenPipeError):  # it was killed; no request does harm if it is repeated
                    return self._attempt(request)
            except (EOFError, OSError) as error:
                raise ReclassError(f"the helper process of ferroclass ({sys.executable}) failed: {error}") from error

    def post(self, request: bytes) -> None:
        """Send a request along with the next one. This takes no lock, so a finalizer may call it."""
        if self._helper:
            self._posted.append(request)

    def _attempt(self, request: bytes) -> bytes:
        helper = self._helper = self._helper or _Helper()
        try:
            while self._posted:
                helper.exchange(self._posted.pop())
            return helper.exchange(request)
        except BaseException:  # a reply that is left in the pipe would answer the next request
            self._helper = None
            helper.stop()
            raise

    def leave_to_parent(self) -> None:
        """Forget, in a new child, the parent's helper and a lock that another thread may have held."""
        helper, self._helper = self._helper, None
        self._lock = _thread.allocate_lock()
        if helper:
            helper.close()


def _working_directory() -> bytes:
    try:
        return os.getcwdb()
    except FileNotFoundError:
        return b""


channel = _Channel()
os.register_at_fork(after_in_child=channel.leave_to_parent)
