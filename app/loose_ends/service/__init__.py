"""The GitHub App: a webhook that stores events, and durable jobs that review and publish."""
