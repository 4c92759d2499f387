"""A machine as its author writes it, and as the registry holds it."""
