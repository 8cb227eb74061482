# THIS RECIPE HAS NOT BEEN RUN. Its settings are common ones for LoRA at this size, and nothing is known of what the
# model finds or misses. It needs a GPU; the base model's weights alone take 16 GB.
# Give `train data` a teacher too: composed examples never show a high finding in code, and few of conduct.
name: guard-8b
base_model: Qwen/Qwen3-8B
licence: apache-2.0
folder: guards/8b
profile: full
context_tokens: 32000
gguf_tokenizer: qwen2
data:
  examples: 40000
  test_cases: 400
lora: {r: 32, lora_alpha: 64, lora_dropout: 0.05}
training:
  learning_rate: 0.0001
  lr_scheduler_type: cosine
  warmup_steps: 50
  per_device_train_batch_size: 1
  gradient_accumulation_steps: 16
  gradient_checkpointing: true
  logging_steps: 10
  save_steps: 200
