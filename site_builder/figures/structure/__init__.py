"""The figures of the rotated solution, and of how far the components can be trusted. All use every feature."""
