"""Durable work. Each job starts from what is stored, so any of them can be repeated."""
