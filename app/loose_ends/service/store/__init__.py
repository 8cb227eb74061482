"""The service's own tables, in SQLite or Postgres."""
