"""What the core has to tell people, as data that an interface can word in any language."""

from collections.abc import Callable
from typing import Self


class Note:
    """A stable code, its parameters, and the English sentence that translations start from."""

    def __init__(self, code: str, template: str, /, **params: object) -> None:
        self.code = code
        self.template = template
        self.params = params

    def with_params(self, **params: object) -> Self:
        return type(self)(self.code, self.template, **self.params, **params)

    def __str__(self) -> str:
        return self.template.format(**self.params)

    def __repr__(self) -> str:
        return f"Note({self.code!r}, {str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Note) and (self.code, self.params) == (other.code, other.params)

    def __hash__(self) -> int:
        return hash(self.code)


# Turns a note into the reader's language. `str` gives the English.
Say = Callable[[Note], str]


class InputError(ValueError):
    """Data or a setting that cannot be used. Its note names the cause."""

    def __init__(self, note: Note) -> None:
        super().__init__(note)
        self.note = note
