"""Where a pattern matches in one file."""
