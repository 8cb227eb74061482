"""Training a guard of one's own. Only `model/` needs the `train` extra, and only `cli/train.py` imports any of this."""
