"""The parts of tools/bench-matrix."""
