"""The GitHub Action: the same review inside a workflow, with a comment in place of the service's database."""
