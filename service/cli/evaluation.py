"""The commands that compare measures with human ratings."""
