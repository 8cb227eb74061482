"""A model in this process as the guard. Like a server, it is held to the reply's schema."""

import json
import threading
from collections.abc import Sequence
from itertools import takewhile, zip_longest
from operator import eq
from typing import Any

import torch
from llguidance import LLMatcher
from llguidance.hf import from_tokenizer
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

from loose_ends.core.errors import InputError
from loose_ends.guard.models.types import Guard, Question, Reply
from loose_ends.training.recipe import Recipe

_GUESSED_TOKENS = 10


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
    """It always takes the likeliest token. Like a real server, it keeps what it has read of the last prompt."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        self._model, self._tokenizer = model, tokenizer
        self._vocabulary = from_tokenizer(tokenizer, n_vocab=model.config.vocab_size)
        self._busy = threading.Lock()
        self._cache: Any = DynamicCache()
        self._cached: list[int] = []
        self._replies: dict[str, Reply] = {}  # by material: a second try would only get the same reply

    def complete(self, question: Question) -> Reply:
        with self._busy, torch.inference_mode():
            if question.material not in self._replies:
                self._replies[question.material] = self._generate(question)
            return self._replies[question.material]

    def _generate(self, question: Question) -> Reply:
        """`generate` can guess ahead, or start from a cache, but not both. On a CPU each halves the time."""
        chat = [{"role": "system", "content": question.instructions}, {"role": "user", "content": question.material}]
        tokens = self._tokenizer.apply_chat_template(
            chat, add_generation_prompt=True, enable_thinking=False, return_dict=False
        )
        start, matcher = len(tokens), LLMatcher(self._vocabulary, _grammar(question))
        while not matcher.is_stopped() and (left := start + question.reply_tokens - len(tokens)):
            guess = (matcher.compute_ff_tokens() or _continuation(tokens))[: left - 1]
            guess = guess[: matcher.validate_tokens(guess)]
            for scores, guessed in zip_longest(self._scores(tokens, guess), guess):
                allowed = torch.frombuffer(bytearray(matcher.compute_logit_bias()), dtype=torch.uint8)
                tokens.append(int(scores.masked_fill(allowed[: len(scores)] == 0, -torch.inf).argmax()))
                matcher.consume_token(tokens[-1])
                if tokens[-1] != guessed or matcher.is_stopped():
                    break
        return Reply(self._tokenizer.decode(tokens[start:], skip_special_tokens=True), start, len(tokens) - start)

    def _scores(self, tokens: Sequence[int], guess: Sequence[int]) -> Any:
        """For the token after `tokens`, and after each of the guessed ones."""
        kept = sum(takewhile(bool, map(eq, self._cached, tokens[:-1])))
        if stale := len(self._cached) - kept:
            self._cache.crop(-stale)
        self._cached = [*tokens, *guess]
        unread = torch.tensor([self._cached[kept:]], device=self._model.device)
        return self._model(unread, cache=self._cache, logits_to_keep=len(guess) + 1).logits[0].cpu()


def _continuation(tokens: list[int]) -> list[int]:
    """What followed the last two tokens when they last occurred. Most of a reply is quotes."""
    earlier = (at for at in range(len(tokens) - 1, 1, -1) if tokens[at - 2 : at] == tokens[-2:])
    return next((tokens[at : at + _GUESSED_TOKENS] for at in earlier), [])


def _grammar(question: Question) -> str:
    return str(LLMatcher.grammar_from_json_schema(json.dumps(question.schema), {"whitespace_flexible": False}))
