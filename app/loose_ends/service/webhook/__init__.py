"""The routes. They verify and store, and leave the work to jobs."""
