"""Rules as Python values: terms, and the text of a rule file."""
