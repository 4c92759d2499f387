"""The Python that runs in the page's workers. Its methods are private to the page."""
