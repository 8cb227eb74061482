"""How the time to read and redact a log grows with its size. Linear growth gives a ratio near 4."""

import io
import json
import time
from collections.abc import Callable

from loose_ends.inputs.logs import join_logs, parse_log
from loose_ends.inputs.redaction import Redactor, redact_log

STEPS = 5_000
OUTPUT = "def login(request):\n    token = request.args['token']\n" * 20


def session(steps: int) -> bytes:
    records = []
    for number in range(steps):
        command = f"tool --password n{number}x-generated"
        call = {"type": "tool_use", "id": str(number), "name": "Bash", "input": {"command": command}}
        result = {"type": "tool_result", "tool_use_id": str(number), "content": f"{number}\n{OUTPUT}"}
        for kind, block in (("assistant", call), ("user", result)):
            records.append({"type": kind, "sessionId": "s", "message": {"content": [block]}})
    return "\n".join(map(json.dumps, records)).encode()


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(steps: int) -> dict[str, float]:
    data = session(steps)
    log = parse_log(io.BytesIO(data), "run")
    return {
        "parse": seconds(lambda: parse_log(io.BytesIO(data), "run")),
        "join": seconds(lambda: join_logs([log, log])),
        "redact": seconds(lambda: redact_log(log, Redactor())),
    }


if __name__ == "__main__":
    small, large = measure(STEPS), measure(4 * STEPS)
    for stage, taken in large.items():
        print(f"{stage:7}{taken:6.2f} s for {4 * STEPS:,} steps, {taken / small[stage]:.1f} times {STEPS:,}")
