"""Many texts at once: ranking, close pairs, duplicates and feature vectors."""
