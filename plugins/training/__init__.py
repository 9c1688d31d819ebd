"""Makes the experts' weights. It is not shipped."""
