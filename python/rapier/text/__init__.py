"""Text preparation: tokens, their features, layout and WordNet."""
