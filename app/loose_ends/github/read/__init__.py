"""From a pull request to what the engine reviews."""
