"""Ending on a signal by way of an exception, so that children and scratch folders go too."""

import math
import os
import signal
import sys
import threading
import time

CLEANING_UP = 10.0
"""Seconds in which a further signal is passed over. A worker gets one from the terminal, and one from its parent."""


def raise_on_signals(exception: type[BaseException] = KeyboardInterrupt) -> None:
    """For SIGINT, SIGTERM and SIGHUP. A SIGHUP that is ignored, as under `nohup`, stays so."""
    last, report_lost = -math.inf, sys.unraisablehook

    def handle(*_: object) -> None:
        nonlocal last
        if time.monotonic() > last + CLEANING_UP:
            last = time.monotonic()
            raise exception

    def repeat(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops what is raised in a finalizer, or in a collector's callback such as Hypothesis has."""
        nonlocal last
        if lost.exc_type is exception:
            last = -math.inf
            threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGTERM)).start()
        else:
            report_lost(lost)

    sys.unraisablehook = repeat
    signal.signal(signal.SIGINT, handle)
    signal.signal(signal.SIGTERM, handle)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, handle)
