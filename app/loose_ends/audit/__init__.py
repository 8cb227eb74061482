"""Reviewing what was merged, and following what it left open to a later commit."""
