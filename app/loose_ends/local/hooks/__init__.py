"""Coding agents' hooks. What runs before every command imports only a little of the standard library."""
