"""`loose-ends train data`: examples, in the very prompts and replies that the guard uses."""
