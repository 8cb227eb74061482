"""What the shell commands in a log did. They are only read, never run."""
