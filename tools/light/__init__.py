"""Fits the networks that light fur to a path tracer. See docs/light.md."""
