"""Reviews on a developer's machine: the checkout and the agents' hooks."""
