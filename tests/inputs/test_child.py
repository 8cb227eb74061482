import subprocess
import sys

import pytest

# A second thread rules out a fork, so the child is then a new interpreter.
PROGRAM = """
import os, sys, threading
from loose_ends.inputs.child import Crashed, run_in_child

if {threaded}:
    threading.Thread(target=threading.Event().wait, daemon=True).start()
held = os.open(os.devnull, os.O_RDONLY)
os.dup2(held, 77)
print("once", end=" ")
calls = ["1 + 1", "__import__('os').abort()", "__import__('os').fstat(77)", "len(bytes(2 * 1024**3))", "2 + 2"]
print(*("crashed" if isinstance(it, Crashed) else it for it in run_in_child(eval, calls)))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks, and limits the memory")
@pytest.mark.parametrize("threaded", [False, True])
def test_a_child_has_limits_and_none_of_its_parents_files_and_is_replaced(threaded):
    done = subprocess.run([sys.executable, "-E", "-c", PROGRAM.format(threaded=threaded)], capture_output=True)
    assert (done.stdout, done.stderr) == (b"once 2 crashed crashed crashed 4\n", b"")
