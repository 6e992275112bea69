"""A run of gradient descent, the clock that paces it, and the model that it has reached."""
