"""The strategy for the machines of shapez 1, four of which are the stock ones."""
