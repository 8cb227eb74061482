"""Showing a report on GitHub: the check run and the comments."""
