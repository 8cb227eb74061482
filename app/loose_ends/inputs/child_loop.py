"""The far side of `child`: answers calls until its input closes. It imports little, so that it starts fast."""

import os
import pickle
import signal
import sys

SECONDS_AN_ITEM = 10
MEMORY_BYTES = 1024**3


def serve() -> None:
    _limit_memory()
    # Not `sys.stdin` and `sys.stdout`, whose buffers are the parent's in a child that was forked.
    with os.fdopen(0, "rb") as calls, os.fdopen(1, "wb") as answers:
        while calls.peek(1):
            function, item = pickle.load(calls)
            # Processor time, so that a busy machine does not fail a large file. Nothing handles the timer's signal,
            # so it ends the process even while a parser holds the interpreter's lock.
            signal.setitimer(signal.ITIMER_PROF, SECONDS_AN_ITEM)
            result = function(item)
            signal.setitimer(signal.ITIMER_PROF, 0)
            pickle.dump(result, answers)
            answers.flush()


def _limit_memory() -> None:
    if sys.platform == "linux":  # the one system that enforces a limit on address space
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_AS)
        limit = MEMORY_BYTES if ceiling == resource.RLIM_INFINITY else min(MEMORY_BYTES, ceiling)
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
