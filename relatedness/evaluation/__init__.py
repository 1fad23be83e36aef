"""Agreement with human ratings, and plots."""
