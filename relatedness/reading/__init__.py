"""From running text to a parsed sentence: phrases, heads, negation, degrees and senses in context."""
