"""Diffs: read as people have them, or worked out from two versions."""
