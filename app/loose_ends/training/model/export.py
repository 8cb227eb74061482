"""The trained model, scored beside its base and the rules, and written out for model servers."""

import json
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from jinja2 import StrictUndefined, Template
from peft import PeftModel
from rich.console import Console
from rich.progress import track
from transformers import GenerationConfig

from loose_ends.core.errors import InputError
from loose_ends.evaluation.cases import Case, read_cases
from loose_ends.evaluation.matching import Outcome, by_labels
from loose_ends.evaluation.running import outcomes_of
from loose_ends.evaluation.scoreboard import in_one_line
from loose_ends.guard import Guard
from loose_ends.service.doctor.model_check import try_examples
from loose_ends.training.model.gguf_file import can_write, write_gguf
from loose_ends.training.model.serving import as_guard, load_base
from loose_ends.training.model.tuning import RECORD, inputs_of
from loose_ends.training.recipe import Recipe

_HELD_OUT = "held-out families"
_CHATML = """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""


def export_model(recipe: Recipe, other_cases: Sequence[Path]) -> None:
    record = _record(recipe)
    sets = {_HELD_OUT: read_cases(recipe.test_file), **{path.name: read_cases(path) for path in other_cases}}
    model, tokenizer = load_base(recipe)
    results = {"rules": _scored("rules", sets, None)}
    results["before"] = _scored("before", sets, as_guard(recipe.base_model, model, tokenizer, recipe))
    model = PeftModel.from_pretrained(model, recipe.adapter).merge_and_unload()
    trained = as_guard(recipe.name, model, tokenizer, recipe)
    results["after"] = _scored("after", sets, trained)
    trial = try_examples(trained)

    if recipe.exported.exists():
        shutil.rmtree(recipe.exported)
    # vLLM takes its defaults from here.
    ends = {"eos_token_id": tokenizer.eos_token_id, "pad_token_id": tokenizer.pad_token_id}
    model.generation_config = GenerationConfig(do_sample=True, top_k=1, **ends)
    recipe.exported.mkdir()
    has_gguf = bool(recipe.gguf_tokenizer) and can_write(model)
    if has_gguf:
        write_gguf(recipe.exported / f"{recipe.name}.gguf", recipe.name, model, tokenizer, str(recipe.gguf_tokenizer))
    model.to(torch.bfloat16).save_pretrained(recipe.exported)
    tokenizer.save_pretrained(recipe.exported)
    (recipe.exported / "Modelfile").write_text(_modelfile(recipe, tokenizer), "utf-8")
    card = Template(Path(__file__).with_name("card.md").read_text("utf-8"), trim_blocks=True, undefined=StrictUndefined)
    text = card.render(recipe=recipe, record=record, results=results, trial=trial, has_gguf=has_gguf, line=in_one_line)
    (recipe.exported / "README.md").write_text(text + "\n", "utf-8")
    print(f"{recipe.exported}: the model, and in README.md what it missed and how to serve it")
    if not has_gguf:
        print("No GGUF file was written for this model. README.md says how to make one with llama.cpp.")


def _record(recipe: Recipe) -> dict[str, Any]:
    recipe.summary()
    if not (recipe.adapter / RECORD).exists():
        raise InputError(f"There is no trained model in {recipe.adapter}. Run `loose-ends train run` first.")
    record: dict[str, Any] = json.loads((recipe.adapter / RECORD).read_text("utf-8"))
    if record["inputs"] != inputs_of(recipe):
        # Its card would describe other data, and the test cases might be ones that it was trained on.
        raise InputError(f"{recipe.adapter} is from other data, another base model or LoRA. Train it again.")
    return record


def _scored(label: str, sets: Mapping[str, Sequence[Case]], guard: Guard | None) -> dict[str, list[Outcome]]:
    """The guard alone, or else the rules alone."""
    errors, scored = Console(stderr=True), {}
    for name, cases in sets.items():
        reviews = outcomes_of(cases, None, guard, by_labels, rules=guard is None, at_once=1)
        shown = track(reviews, f"Scoring: {label}", len(cases), console=errors, disable=not errors.is_terminal)
        scored[name] = list(shown)
        lead = f"{label:6}" if name == _HELD_OUT else f"  on {name}:"
        print(f"{lead} {in_one_line(scored[name])}", flush=True)
    return scored


def _modelfile(recipe: Recipe, tokenizer: Any) -> str:
    lines = [f"FROM ./{recipe.name}.gguf", "PARAMETER top_k 1", "PARAMETER repeat_penalty 1"]
    if "<|im_start|>" in tokenizer.chat_template:  # Ollama would guess at a template of its own
        no_thinking = "<think>\n\n</think>\n\n" if "<think>" in tokenizer.chat_template else ""
        lines.append(f'TEMPLATE """{_CHATML}{no_thinking}"""')
    return "\n".join([*lines, f"PARAMETER num_ctx {recipe.context_tokens}", ""])
