"""The lessons put together: their list, the page around them, and a visit to it."""
