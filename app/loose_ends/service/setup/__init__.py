"""Creating the GitHub App from a browser."""
