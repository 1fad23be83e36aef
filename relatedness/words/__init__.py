"""lexwalk's own word measures, built on the lift of a walk."""
