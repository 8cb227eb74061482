"""The database, in SQLite or Postgres: its tables, and the queries and changes that are made to them."""
