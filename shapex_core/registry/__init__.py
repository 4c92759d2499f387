"""From plugins to a frozen table of what they offer."""
