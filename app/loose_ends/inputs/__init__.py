"""Readers of what is reviewed: git, diffs, code, shell commands and agent logs."""
