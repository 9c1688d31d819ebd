"""The server for playing together."""
