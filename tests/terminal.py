"""A real process in a real pseudo-terminal, and the screen that it draws."""

import os
import select
import signal
import struct
import subprocess
import sys
import time

import pyte

UMPIRE = (sys.executable, "-m", "umpire")
CTRL_N, CTRL_Q, CTRL_Z, F2 = "\x0e", "\x11", "\x1a", "\x1bOQ"
LEFT_ALT_SCREEN = b"\x1b[?1049l"


class Terminal:
    def __init__(self, *argv, size=(80, 24), env=None):
        import fcntl
        import termios

        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self._set_size(size)
        self.modes = termios.tcgetattr(self.slave)
        own = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES", "NO_COLOR")}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [str(arg) for arg in argv],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={**own, "TERM": "xterm-256color", **(env or {})},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *raised):
        self.process.kill()
        self.process.wait()
        for end in (self.master, self.slave):
            if end is not None:
                os.close(end)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def type(self, keys):
        os.write(self.master, keys.encode())

    def read(self, seconds):
        """What has been drawn, as soon as there is any."""
        chunk = os.read(self.master, 1 << 16) if select.select([self.master], [], [], seconds)[0] else b""
        self.raw += chunk
        return chunk

    def wait_for(self, text, seconds=60):
        deadline = time.monotonic() + seconds
        while text not in self.text:
            assert time.monotonic() < deadline, f"{text!r} never showed:\n{self.text}"
            self._stream.feed(self.read(0.05))

    def wait_for_exit(self, seconds=60):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None:
            assert time.monotonic() < deadline, self.text
            self.read(0.05) if self.master is not None else time.sleep(0.05)
        while self.master is not None and self.read(0):
            pass
        return self.process.returncode

    def is_restored(self):
        import termios

        return LEFT_ALT_SCREEN in self.raw and termios.tcgetattr(self.slave) == self.modes

    def resize(self, size):
        self._set_size(size)
        self.screen.resize(size[1], size[0])
        self.screen.reset()
        self.process.send_signal(signal.SIGWINCH)

    def hang_up(self):
        os.close(self.master)
        os.close(self.slave)
        self.master = self.slave = None

    def _set_size(self, size):
        import fcntl
        import termios

        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
