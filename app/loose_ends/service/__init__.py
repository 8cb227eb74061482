"""The GitHub App: webhook, durable jobs and the store."""
