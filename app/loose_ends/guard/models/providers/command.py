"""Any program that takes the prompt on standard input and prints the reply."""

import json
import os
import shlex
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from loose_ends.core.errors import InputError
from loose_ends.guard.models.settings import PREFIX, GuardSettings
from loose_ends.guard.models.types import ModelError, Question, Reply


def arguments(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise InputError(f"{PREFIX}COMMAND cannot be used: {str(error).lower()}.") from None
    if not words:
        raise InputError(f"The provider `command` needs {PREFIX}COMMAND, a program that reads the prompt.")
    program = shutil.which(words[0])
    return [str(Path(program).absolute()) if program else words[0], *words[1:]]


def complete(settings: GuardSettings, question: Question) -> Reply:
    form = f"# The form of your reply\n\nOne JSON object that fits this JSON Schema:\n{json.dumps(question.schema)}\n"
    prompt = "\n".join([question.instructions, form, "# The user message\n", question.material])
    # Our settings hold the service's keys, and would make a client with our hook installed call the guard again.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("LOOSE_ENDS_")}
    # An empty folder, so that a client finds no settings, hooks or instructions of the repository under review.
    with TemporaryDirectory(prefix="loose-ends-", ignore_cleanup_errors=True) as folder:
        try:
            process = subprocess.Popen(
                arguments(settings.command),
                cwd=folder,
                env=environment | {"PWD": folder},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,
            )
        except OSError as error:
            raise ModelError(f"{PREFIX}COMMAND could not be started: {error.strerror}.") from error
        return Reply(_output(process, prompt, settings.timeout_seconds))


def _output(process: "subprocess.Popen[str]", prompt: str, timeout: float) -> str:
    with process:
        try:
            output, errors = process.communicate(prompt, timeout)
        except subprocess.TimeoutExpired:
            raise ModelError(f"It did not answer within {timeout:g} seconds.") from None
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)  # its children too
    if process.returncode:
        last_words = errors.strip().rpartition("\n")[2][:200]
        raise ModelError(f"{PREFIX}COMMAND ended with status {process.returncode}. {last_words}".strip())
    return output
