"""A person's edits to a rule file: noticing them, carrying them through retraining, and never losing one."""
