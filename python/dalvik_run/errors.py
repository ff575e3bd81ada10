"""What can go wrong. A call that runs out of time raises Python's own `TimeoutError`."""

from ._native import Handle


class Error(Exception):
    """The base of this package's exceptions."""


class InputError(Error):
    """A file cannot be loaded."""


class NotFoundError(Error, LookupError):
    """There is no such class, method or field."""


class ArgumentError(Error, TypeError):
    """The arguments fit no overload, or several."""


class ClosedError(Error):
    """The app's VM has ended."""


class JavaException(Error):
    """Java has thrown. Its cause is `__cause__`. A stub may raise one to have Java throw."""

    def __init__(
        self,
        class_name: str,
        message: str | None = None,
        stack_trace: str = "",
        hint: str | None = None,
        handle: Handle | None = None,
    ) -> None:
        super().__init__(class_name, message, stack_trace, hint)
        self.class_name = class_name
        self.message = message
        self.stack_trace = stack_trace
        """As Java prints it, in original names."""
        self.hint = hint
        """The stubs that would get past it, as options of the command."""
        self._handle = handle

    def __str__(self) -> str:
        return self.class_name if self.message is None else f"{self.class_name}: {self.message}"
