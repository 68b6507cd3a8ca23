"""Noun, verb and prepositional chunks."""

from rapier.text.tokens import Region, Tokens


def chunks(tokens: Tokens) -> list[Region]:
    return []
