"""What the `rules` and `config` commands share."""
