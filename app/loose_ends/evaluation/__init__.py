"""Scoring reviews against labelled cases."""
