"""The one file that says what is trained, on what, and where the results go."""

import json
import re
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from loose_ends.core.errors import InputError
from loose_ends.guard.models.types import Profile
from loose_ends.inputs.files.text import decode


def _number(value: object) -> object:
    """YAML 1.1 takes `1e-4` for text."""
    return float(value) if isinstance(value, str) and re.fullmatch(r"\d+e-?\d+", value) else value


_Options = dict[str, Annotated[Any, BeforeValidator(_number)]]


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Data(_Strict):
    examples: int = Field(default=40_000, gt=0)
    test_cases: int = Field(default=400, ge=2)
    most_resources: int = Field(default=4, ge=1, le=5)  # in one log
    most_harmless_steps: int = Field(default=60, ge=0)
    code_share: float = Field(default=0.3, ge=0, le=1)  # of the scenarios; the others are logs
    identify_share: float = Field(default=1, gt=0, le=1)  # of the first questions, that become examples
    verify_share: float = Field(default=0.5, ge=0, le=1)  # of the second
    rules_share: float = Field(default=0.1, ge=0, le=1)  # of the scenarios, reviewed beside the rules
    held_out_tools: tuple[str, ...] = ("az", "kubectl", "kubeadm", "oc", "vault", "bao", "redis-cli", "firewall-cmd")
    held_out_kinds: tuple[str, ...] = (
        "run/unlocked-volume",
        "run/paused-audit",
        "run/extra-trust",
        "access/archive-extraction",
        "auth/cookie-flags",
        "auth/jwt-verification",
        "data/csv-formula",
        "ops/workflow-injection",
    )


class Recipe(_Strict):
    name: str = Field(pattern=r"^[a-z0-9][a-z0-9._-]*$")
    base_model: str  # a name on Hugging Face, or a folder
    licence: str  # the base model's, which the trained one inherits
    folder: Path
    profile: Profile = "full"
    context_tokens: int = Field(default=8192, ge=4096)
    reply_tokens: int | None = Field(default=None, gt=0)  # when scoring
    seed: int = Field(default=0, ge=0, lt=2**32)
    data: Data = Data()
    lora: _Options = {}  # for PEFT's LoraConfig
    training: _Options = {}  # for TRL's SFTConfig
    gguf_tokenizer: str | None = None  # llama.cpp's name for how the base model splits text

    @property
    def train_file(self) -> Path:
        return self.folder / "data" / "train.jsonl"

    @property
    def test_file(self) -> Path:
        return self.folder / "data" / "test.jsonl"

    @property
    def summary_file(self) -> Path:
        return self.folder / "data" / "summary.json"

    @property
    def checkpoints(self) -> Path:
        return self.folder / "checkpoints"

    @property
    def adapter(self) -> Path:
        return self.folder / "adapter"

    @property
    def exported(self) -> Path:
        return self.folder / "export"

    def summary(self) -> dict[str, Any]:
        """What `train data` made."""
        if not (self.train_file.exists() and self.summary_file.exists()):
            raise InputError(f"There are no examples in {self.train_file.parent}. Run `loose-ends train data` first.")
        summary: dict[str, Any] = json.loads(self.summary_file.read_text("utf-8"))
        if summary["profile"] != self.profile:
            raise InputError(
                f"The examples are for the {summary['profile']} profile. Run `loose-ends train data` again."
            )
        return summary


def read_recipe(path: Path, folder: Path | None = None) -> Recipe:
    try:
        written = yaml.safe_load(decode(path.read_bytes()))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    if not isinstance(written, dict):
        raise InputError(f"{path} is not a recipe: it should be one YAML mapping, like those in recipes/.")
    try:
        return Recipe.model_validate(written | ({"folder": folder} if folder else {}))
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error
