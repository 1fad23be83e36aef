"""Readers of vocabularies: SKOS, OBO, taxonomies of paths, and Solr synonyms."""
