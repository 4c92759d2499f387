"""From recipes to a cheaper flow: pool their steps, balance them, and route the belts."""
