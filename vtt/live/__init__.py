"""Sockets: taking commands in, and frames out."""
