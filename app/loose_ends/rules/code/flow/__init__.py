"""How calls, requests and values pass through a project."""
