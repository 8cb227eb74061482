"""The speed targets, each as a ratio of two things measured in the same run."""
