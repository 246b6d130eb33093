"""Text and names as SQL spells them."""


def literal(text: object) -> str:
    """A quoted SQL string, for the places that take no parameter."""
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return ".".join('"' + part.replace('"', '""') + '"' for part in name.split("."))
