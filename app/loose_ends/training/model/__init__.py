"""`loose-ends train run` and `export`. Importing this says so where the `train` extra is missing."""

import os
from importlib.util import find_spec

from loose_ends.core.errors import InputError

if not all(map(find_spec, ("torch", "trl", "peft", "accelerate", "gguf", "llguidance"))):
    raise InputError("Training needs an extra: install loose-ends[train].")

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # or TRL reports each run to Hugging Face
