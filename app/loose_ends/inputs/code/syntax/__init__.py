"""From text to an outline: what every language's adapter builds on."""
