# A longer run that a CPU can still do. It makes no guard to rely on: docs/training.md says what it missed.
name: guard-360m
base_model: HuggingFaceTB/SmolLM2-360M-Instruct
licence: apache-2.0
folder: guards/360m
profile: short
reply_tokens: 300
gguf_tokenizer: smollm
data:
  examples: 700
  test_cases: 40
  most_resources: 2
  most_harmless_steps: 6
  code_share: 0
  identify_share: 0.8
  verify_share: 1
lora:
  r: 16
  lora_alpha: 32
  target_modules: [q_proj, k_proj, v_proj, o_proj, up_proj, down_proj]
  layers_to_transform: [14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31]
training:
  learning_rate: 0.0007
  warmup_steps: 10
  per_device_train_batch_size: 1
  gradient_accumulation_steps: 2
  gradient_checkpointing: false
  logging_steps: 10
  save_steps: 50
