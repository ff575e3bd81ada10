"""What a scan finds."""

import json
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Site:
    """One call of a method, with one set of arguments."""

    caller: str
    """The calling method, as smali spells it."""
    offset: int
    """Where the call is in that, in code units."""
    args: list[Any] | None
    """None unless they are all constant."""
    result: Any
    error: str | None
    """None if there is a result. Otherwise `not constant`, `timeout`, or the class of what was thrown."""
    message: str | None
    details: dict[str, Any] = field(repr=False, compare=False)
    """The whole line that `--scan` would print."""

    @classmethod
    def _of(cls, found: tuple[str, list[Any] | None, Any]) -> "Site":
        line, args, result = found
        details = json.loads(line)
        return cls(
            details["caller"], details["offset"], args, result, details.get("error"), details.get("message"), details
        )
