"""The walks and measures of Hughes and Ramage (2007)."""
