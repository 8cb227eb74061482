"""The finder that applies rule packs."""
