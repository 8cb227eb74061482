"""Reaching a model: its settings, the providers and clients, and what the calls cost."""
