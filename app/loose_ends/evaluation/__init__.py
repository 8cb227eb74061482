"""Trying the reviewer out: on labelled cases, on rules' own examples and on past commits."""
