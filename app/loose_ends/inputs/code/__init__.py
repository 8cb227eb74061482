"""Source code as the rules see it: outlines of its syntax, and the imports that connect its files."""
