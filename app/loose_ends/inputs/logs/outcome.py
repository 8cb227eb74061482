"""Whether a command passed. A tool that reports success has only launched it."""

import re
from dataclasses import replace

from loose_ends.core.frozen import frozen
from loose_ends.inputs.logs.fields import at, decoded, integer, string, text_of


@frozen
class Result:
    """A call's answer, as far as its format spells it out."""

    output: str = ""
    exit_code: int | None = None
    ok: bool | None = None  # False also where the call was refused; True only where the command is known to have passed


_CODE_KEYS = ("returncode", "exit_code", "exitCode", "return_code", "exit_status")
_OUTPUT_KEYS = ("output", "output_head", "output_tail", "stdout", "stderr", "exception_info", "error")
# A harness adds its note before or after the output. The middle is the command's own text, and proves nothing.
_NOTE_BEFORE = re.compile(
    r"""\s*(?: <returncode> | (?:Error:\ )?Exit\ code:?[ ]
             | (?:(?:Chunk\ ID|Wall\ time):.*\n)+ Process\ exited\ with\ code[ ]
             | (?:Error:\ )?Command\ (?:failed|exited)\ (?:with\ |\()(?:exit\ )?code:?[ ]
          ) (-?\d{1,10})\b""",
    re.VERBOSE | re.IGNORECASE,
)
_NOTE_AFTER = re.compile(
    r"""(?: ^[\[(<]?(?:exit[ _]?(?:code|status)|return[ _]?code|exit)[:= ]\ ?
          | ^[\[(<]?(?:(?:the\ )?command|process|shellId:\ \S+)?\ ?(?:finished|completed|exited|failed|executed)
            \ with\ (?:exit\ )?(?:code|status):?[ ]
        ) (-?\d{1,10}) [.\])>]* (?:</\w+>)?
        (?: \n(?:Signal|Background\ PIDs|Process\ Group\ PGID):.* | \n</\w+> )* \s*\Z""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_TOOL_ERROR = re.compile(r"\s*(?:<tool_(?:use_)?error>|ERROR:\n)")
_NOTE_LENGTH = 400
_STILL_RUNNING = -1


def outcome_of(result: Result, *, shell: bool) -> Result:
    if result.ok is None and _TOOL_ERROR.match(result.output):
        result = replace(result, ok=False)
    if not shell:
        return Result(result.output, ok=result.ok is not False)
    if result.exit_code is None and not result.ok:
        result = _unwrapped(result)
    if result.exit_code in (None, _STILL_RUNNING):
        return replace(result, exit_code=None)
    return replace(result, ok=result.exit_code == 0 and result.ok is not False)


def _unwrapped(result: Result) -> Result:
    """The exit code that a harness wrote into the text, or around it as JSON."""
    envelope = decoded(result.output)
    codes = (integer(holder, key) for holder in (envelope, at(envelope, "metadata")) for key in _CODE_KEYS)
    code = next((code for code in codes if code is not None), None)
    if code is not None and isinstance(envelope, dict) and not envelope.keys().isdisjoint(_OUTPUT_KEYS):
        return Result(text_of([string(envelope, key) for key in _OUTPUT_KEYS]), code, result.ok)
    note = _NOTE_BEFORE.match(result.output[:_NOTE_LENGTH]) or _NOTE_AFTER.search(result.output[-_NOTE_LENGTH:])
    return replace(result, exit_code=int(note[1])) if note else result
