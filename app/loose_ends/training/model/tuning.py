"""Fine-tuning with LoRA. The same code runs on a CPU, a GPU, or several under `accelerate launch`."""

import hashlib
import json
import shutil
import time
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState
from datasets import load_dataset
from peft import LoraConfig
from trl.trainer.sft_config import SFTConfig
from trl.trainer.sft_trainer import SFTTrainer

from loose_ends.core.errors import InputError
from loose_ends.training.model.serving import load_base
from loose_ends.training.recipe import Recipe

RECORD = "training.json"  # in the adapter's folder
_IGNORED = -100  # the label of a prompt's position


class _CpuTrainer(SFTTrainer):  # type: ignore[misc]
    """TRL spares the prompt's positions the output layer only on a GPU. In a small model they are a third of a step."""

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        labels = inputs["labels"]
        first = int((labels != _IGNORED).any(dim=0).nonzero()[0])
        given = {key: value for key, value in inputs.items() if key != "labels"}
        logits = model(**given, use_cache=False, logits_to_keep=labels.shape[1] - first + 1).logits[:, :-1]
        wanted = labels[:, first:].flatten()
        loss = torch.nn.functional.cross_entropy(logits.flatten(0, 1), wanted, ignore_index=_IGNORED, reduction="sum")
        return loss / (num_items_in_batch or (wanted != _IGNORED).sum())


def fine_tune(recipe: Recipe, *, restart: bool) -> None:
    summary = recipe.summary()
    settings, lora = _settings(recipe)
    with PartialState().main_process_first():
        checkpoint = _last_checkpoint(recipe, restart=restart and PartialState().is_main_process)
    torch.manual_seed(recipe.seed)  # the adapter's first weights are drawn before the trainer seeds anything
    model, tokenizer = load_base(recipe)
    # The cache holds the examples too, so it stays beside them and not in the user's home.
    cache = str(recipe.checkpoints / "cache")
    examples = load_dataset("json", data_files=str(recipe.train_file), split="train", cache_dir=cache)
    kind = _CpuTrainer if settings.use_cpu and PartialState().num_processes == 1 else SFTTrainer
    trainer: Any = kind(model, settings, train_dataset=examples, processing_class=tokenizer, peft_config=lora)
    if checkpoint and trainer.is_world_process_zero():
        print(f"Going on from {checkpoint}.")
    started, used = time.monotonic(), time.process_time()
    trainer.train(resume_from_checkpoint=checkpoint and str(checkpoint))
    trainer.save_model(str(recipe.adapter))
    if trainer.is_world_process_zero():
        steps = trainer.state.global_step
        record = {"steps": steps, "epochs": trainer.state.epoch, "inputs": inputs_of(recipe), "data": summary}
        (recipe.adapter / RECORD).write_text(json.dumps(record, indent=2) + "\n", "utf-8")
        took = f"{time.monotonic() - started:,.0f} s, {time.process_time() - used:,.0f} s of CPU"
        print(f"{recipe.adapter}: trained to step {steps:,} ({took})")


def inputs_of(recipe: Recipe) -> str:
    """A digest of what a checkpoint or an adapter is only good for."""
    with recipe.train_file.open("rb") as file:
        data = hashlib.file_digest(file, "sha256").hexdigest()
    return hashlib.sha256(json.dumps([recipe.base_model, recipe.lora, data], sort_keys=True).encode()).hexdigest()


def _settings(recipe: Recipe) -> tuple[SFTConfig, LoraConfig]:
    has_gpu = torch.accelerator.is_available()
    usual: dict[str, Any] = {
        "num_train_epochs": 1,
        "bf16": torch.cuda.is_available() and torch.cuda.is_bf16_supported(),
        "use_cpu": not has_gpu,
        "dataloader_pin_memory": has_gpu,
        "save_total_limit": 2,
        "report_to": "none",
    }
    fixed: dict[str, Any] = {
        "output_dir": str(recipe.checkpoints),
        "seed": recipe.seed,
        "completion_only_loss": True,
        "max_length": None,  # every prompt was fitted to the window, and cutting one short would cut off its reply
    }
    try:
        lora: dict[str, Any] = {"task_type": "CAUSAL_LM", "target_modules": "all-linear"} | recipe.lora
        return SFTConfig(**(usual | recipe.training | fixed)), LoraConfig(**lora)
    except (TypeError, ValueError) as error:
        raise InputError(f"The recipe's `training` or `lora` cannot be used: {error}") from error


def _last_checkpoint(recipe: Recipe, *, restart: bool) -> Path | None:
    if restart and recipe.checkpoints.exists():
        shutil.rmtree(recipe.checkpoints)
    # The state is written last, so a checkpoint without it was cut off.
    whole = [state.parent for state in recipe.checkpoints.glob("checkpoint-*/trainer_state.json")]
    mark, inputs = recipe.checkpoints / "inputs", inputs_of(recipe)
    if whole and (not mark.exists() or mark.read_text("utf-8") != inputs):
        raise InputError(f"{recipe.checkpoints} is from other data, another base model or LoRA. Give --restart.")
    if not whole:
        recipe.checkpoints.mkdir(exist_ok=True)
        mark.write_text(inputs, "utf-8")
    return max(whole, key=lambda folder: int(folder.name.rpartition("-")[2]), default=None)
