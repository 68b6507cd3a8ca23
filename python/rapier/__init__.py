"""Learn readable information-extraction rules from a few annotated documents."""
