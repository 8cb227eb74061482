"""One module for each way to reach a model. Each has `complete(settings, question) -> Reply`."""
