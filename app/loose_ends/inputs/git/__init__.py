"""Changes and files, read from git."""
