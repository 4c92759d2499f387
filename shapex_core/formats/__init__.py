"""From text to instructions and back. Nothing here knows how they run."""
