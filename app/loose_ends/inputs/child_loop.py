"""The far side of `child`: answers calls until its input closes. It imports little, so that it starts fast."""

import faulthandler
import gc
import pickle
import sys

SECONDS_AN_ITEM = 10
MEMORY_BYTES = 1024**3


def serve() -> None:
    _limit_memory()
    gc.disable()  # outlines are many small tuples, and hold no cycles
    while sys.stdin.buffer.peek(1):
        function, item = pickle.load(sys.stdin.buffer)
        # This watchdog is a native thread, so it fires even while a parser holds the interpreter's lock.
        faulthandler.dump_traceback_later(SECONDS_AN_ITEM, exit=True)
        result = function(item)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _limit_memory() -> None:
    if sys.platform == "linux":  # the one system that enforces a limit on address space
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_AS)
        limit = MEMORY_BYTES if ceiling == resource.RLIM_INFINITY else min(MEMORY_BYTES, ceiling)
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
