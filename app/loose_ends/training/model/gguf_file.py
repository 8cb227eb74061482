"""The one file that llama.cpp and Ollama load. llama.cpp's own converter is not a package that can be installed."""

import json
from pathlib import Path
from typing import Any

import gguf
import torch

_ARCHITECTURES = {"llama": gguf.MODEL_ARCH.LLAMA, "qwen2": gguf.MODEL_ARCH.QWEN2, "qwen3": gguf.MODEL_ARCH.QWEN3}


def can_write(model: Any) -> bool:
    config = model.config
    return config.model_type in _ARCHITECTURES and config.rope_parameters["rope_type"] == "default"


def write_gguf(path: Path, name: str, model: Any, tokenizer: Any, splitting: str) -> None:
    """At half precision. `splitting` is llama.cpp's name for the tokenizer's first step."""
    config = model.config
    writer = gguf.GGUFWriter(path, config.model_type, use_temp_file=True)
    head = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
    writer.add_name(name)
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_key_length(head)
    writer.add_value_length(head)
    writer.add_rope_dimension_count(head)
    writer.add_rope_freq_base(config.rope_parameters["rope_theta"])
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_sampling_top_k(1)  # the guard sends no temperature, and the scores are for the likeliest token
    _add_tokenizer(writer, tokenizer, config.vocab_size, splitting)
    names = gguf.get_tensor_name_map(_ARCHITECTURES[config.model_type], config.num_hidden_layers)
    for key, weights in model.named_parameters():  # lists tied embeddings once, as llama.cpp wants them
        tensor = weights.detach().cpu()
        if config.model_type == "llama" and ("q_proj" in key or "k_proj" in key):
            # llama.cpp rotates neighbouring pairs within a head, where transformers pairs its two halves.
            tensor = tensor.reshape(-1, 2, head // 2, *tensor.shape[1:]).swapaxes(1, 2).reshape(tensor.shape)
        precision = torch.float32 if tensor.ndim == 1 else torch.float16
        writer.add_tensor(str(names.get_name(key, try_suffixes=(".weight", ".bias"))), tensor.to(precision).numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_tokenizer(writer: Any, tokenizer: Any, size: int, splitting: str) -> None:
    words = {number: word for word, number in tokenizer.get_vocab().items()}
    kinds = dict.fromkeys(words, gguf.TokenType.NORMAL) | {
        number: gguf.TokenType.CONTROL if token.special else gguf.TokenType.USER_DEFINED
        for number, token in tokenizer.added_tokens_decoder.items()
    }
    merges = json.loads(tokenizer.backend_tokenizer.to_str())["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(splitting)
    writer.add_token_list([words.get(number, f"[PAD{number}]") for number in range(size)])
    writer.add_token_types([kinds.get(number, gguf.TokenType.UNUSED) for number in range(size)])
    writer.add_token_merges([" ".join(pair) for pair in merges])
    writer.add_eos_token_id(tokenizer.eos_token_id)
    if tokenizer.bos_token_id is not None:
        writer.add_bos_token_id(tokenizer.bos_token_id)
    writer.add_add_bos_token(False)  # the chat template adds one, where the model has one
    writer.add_chat_template(tokenizer.chat_template)
