"""Rules, explanations and scores as people read them: in a terminal, and as a page."""
