"""The three learners, and what they share."""
