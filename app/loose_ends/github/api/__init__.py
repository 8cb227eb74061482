"""GitHub's API: the client, signing in as the App, and the replies."""
