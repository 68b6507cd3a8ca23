"""The elements of a document's markup or, where it has none, those that its layout implies."""

from rapier.text.structure import implied_elements
from rapier.text.tokens import Region, Tokens


def elements(tokens: Tokens) -> list[Region]:
    """An element is a region under each of its names: `td`, and as in CSS `.price` and `#total`."""
    found = [] if all(tokens.pages) else implied_elements(tokens)
    for document, page in enumerate(tokens.pages):
        for element in page.elements if page else ():
            start, end = tokens.touched(document, element.start, element.end)
            names = [element.name, *(f".{name}" for name in element.classes)]
            names += [f"#{element.id}"] if element.id else []
            found += [Region(name, start, end) for name in names if start < end]
    return found
