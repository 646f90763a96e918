"""Renders the pictures of the docs."""
