"""WordNet 3.0: setting it up through wn, looking words up, and searching its hypernyms."""
