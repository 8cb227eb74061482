"""The `/loose-ends` commands, and who may give them."""
