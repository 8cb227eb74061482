"""A model in this process as the guard. Like a server, it is held to the reply's schema."""

import json
import threading
import time
from collections.abc import Sequence
from typing import Any

import torch
from llguidance import LLMatcher
from llguidance.hf import from_tokenizer
from transformers import AutoModelForCausalLM, AutoTokenizer

from loose_ends.core.errors import InputError
from loose_ends.guard.models.types import Guard, Question, Reply
from loose_ends.training.recipe import Recipe

_GATHERING_SECONDS = 0.3  # for the other reviews under way to ask too: a batch costs little more than one reply


def load_base(recipe: Recipe) -> tuple[Any, Any]:
    """The model and its tokenizer. Most CPUs are slow at half precision."""
    dtype = torch.bfloat16 if torch.cuda.is_available() and torch.cuda.is_bf16_supported() else torch.float32
    try:
        tokenizer: Any = AutoTokenizer.from_pretrained(recipe.base_model)
        model = AutoModelForCausalLM.from_pretrained(recipe.base_model, dtype=dtype)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot load the base model {recipe.base_model}: {str(error).splitlines()[0]}") from error
    if not tokenizer.chat_template:
        raise InputError(f"{recipe.base_model} has no chat template. Take an instruction-tuned model.")
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return model, tokenizer


def as_guard(name: str, model: Any, tokenizer: Any, recipe: Recipe) -> Guard:
    server = _Server(model.to(torch.accelerator.current_accelerator(check_available=True) or "cpu").eval(), tokenizer)
    return Guard(
        name, "this process", "", server.complete, recipe.context_tokens, recipe.reply_tokens, profile=recipe.profile
    )


class _Server:
    """It always takes the likeliest token, so a question that is asked again gets the reply that it got before."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        self._model, self._tokenizer = model, tokenizer
        self._vocabulary = from_tokenizer(tokenizer, n_vocab=model.config.vocab_size)
        self._busy = threading.Lock()
        self._waiting: list[Question] = []
        self._replies: dict[str, Reply] = {}  # by material

    def complete(self, question: Question) -> Reply:
        self._waiting.append(question)
        with self._busy:
            if question.material not in self._replies:
                time.sleep(_GATHERING_SECONDS)
                waiting = [self._waiting.pop() for _ in range(len(self._waiting))]
                batch = {it.material: it for it in (question, *waiting) if it.material not in self._replies}
                self._replies.update(zip(batch, self._generate(list(batch.values())), strict=True))
            return self._replies[question.material]

    def _generate(self, questions: Sequence[Question]) -> list[Reply]:
        chats = [
            [{"role": "system", "content": it.instructions}, {"role": "user", "content": it.material}]
            for it in questions
        ]
        texts = self._tokenizer.apply_chat_template(
            chats, tokenize=False, add_generation_prompt=True, enable_thinking=False
        )
        prompts = self._tokenizer(
            texts, add_special_tokens=False, padding=True, padding_side="left", return_tensors="pt"
        )
        start, end = prompts["input_ids"].shape[1], self._tokenizer.eos_token_id
        matchers = [LLMatcher(self._vocabulary, _grammar(it)) for it in questions]

        def within_schema(tokens: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
            for row, matcher in enumerate(matchers):
                if tokens.shape[1] > start and not matcher.is_stopped():
                    matcher.consume_token(int(tokens[row, -1]))
                allowed = torch.frombuffer(bytearray(matcher.compute_logit_bias()), dtype=torch.uint8)
                scores[row].masked_fill_(allowed[: scores.shape[1]].to(scores.device) == 0, -torch.inf)
            return scores

        rows = self._model.generate(
            **prompts.to(self._model.device),
            do_sample=False,
            max_new_tokens=max(it.reply_tokens for it in questions),
            logits_processor=[within_schema],
            eos_token_id=end,
            pad_token_id=end,
        )[:, start:]
        return [
            Reply(self._tokenizer.decode(row, skip_special_tokens=True), int(read.sum()), int((row != end).sum()))
            for row, read in zip(rows, prompts["attention_mask"], strict=True)
        ]


def _grammar(question: Question) -> str:
    return str(LLMatcher.grammar_from_json_schema(json.dumps(question.schema), {"whitespace_flexible": False}))
