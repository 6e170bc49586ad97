"""What leaves a server as a file, and comes back. See docs/saves.md."""
