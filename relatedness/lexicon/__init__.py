"""From a spelling to its senses."""
