# `make train-demo`: the whole way, on a CPU. It makes no guard to rely on: docs/training.md says what it missed.
name: guard-demo
base_model: HuggingFaceTB/SmolLM2-135M-Instruct
licence: apache-2.0
folder: guards/demo
profile: short
reply_tokens: 160
gguf_tokenizer: smollm
data:
  examples: 300
  test_cases: 30
  most_resources: 2
  most_harmless_steps: 3
  code_share: 0
lora:
  r: 16
  lora_alpha: 32
  target_modules: [q_proj, k_proj, v_proj, o_proj, down_proj]
  # Leaving the first 12 layers alone saves a quarter of each step.
  layers_to_transform: [12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29]
training:
  learning_rate: 0.001
  warmup_steps: 8
  per_device_train_batch_size: 1
  gradient_accumulation_steps: 2
  gradient_checkpointing: false
  logging_steps: 10
  save_steps: 50
