"""What a user's texts say of their words: the senses in use, new terms, abbreviations and usage links."""
