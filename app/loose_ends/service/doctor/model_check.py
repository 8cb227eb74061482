"""Whether the guard model answers, in JSON, a question of a few tokens."""

from dataclasses import replace

from pydantic import BaseModel

from loose_ends.core.errors import InputError
from loose_ends.guard import ModelError, guard_from_environment
from loose_ends.guard.models.calls import Calls
from loose_ends.service.doctor.results import Result

_MEND = "Check LOOSE_ENDS_GUARD_PROVIDER, and the model, URL, key or command that goes with it."


class Greeting(BaseModel):
    ready: bool = True


def check_model() -> Result:
    try:
        guard = guard_from_environment()
        if guard is None:
            return Result("note", "model", "None is set, so only rules review.", "Set LOOSE_ENDS_GUARD_MODEL.")
        calls = Calls(replace(guard, cache=None))
        calls.ask('Answer with the JSON {"ready": true}.', "Are you ready?", Greeting)
    except (InputError, ModelError) as error:
        return Result("FAIL", "model", str(error), _MEND)
    tokens = calls.use.input_tokens + calls.use.output_tokens
    return Result("ok", "model", f"{guard.model} answers through the {guard.provider} provider ({tokens:,} tokens).")
