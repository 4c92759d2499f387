"""The search that knows no machine, and so serves any."""
