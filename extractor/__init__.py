"""Turn the text of a researcher's homepage, ORCID record or CV into a structured record."""
