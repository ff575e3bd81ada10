"""Java's classes, objects and methods.

An attribute is a method or, failing that, a field. Indexing always means a field.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ._native import Handle
from .errors import NotFoundError

if TYPE_CHECKING:
    from .app import App


def wrap(app: App, value: object) -> Any:
    if isinstance(value, Handle):
        return JavaObject(app, value)
    if isinstance(value, list):
        return [wrap(app, element) for element in value]
    return value


class JavaMethod:
    """The overloads of one name. The arguments choose among them, and so does `method["int,long"]`."""

    def __init__(self, app: App, receiver: Handle | None, spelling: str) -> None:
        self._app, self._receiver, self._spelling = app, receiver, spelling

    def __call__(self, *args: object, caller: str | None = None, timeout: float | None = None) -> Any:
        limit = self._app.timeout if timeout is None else timeout
        return wrap(self._app, self._app._native.call(self._receiver, self._spelling, args, caller, limit))

    def __getitem__(self, parameter_types: str) -> JavaMethod:
        return JavaMethod(self._app, self._receiver, f"{self._spelling}({parameter_types})")

    def __repr__(self) -> str:
        return f"<Java method {self._spelling}>"


class _Members:
    _app: App
    _receiver: Handle | None
    _prefix: str

    def __init__(self, app: App, receiver: Handle | None, prefix: str) -> None:
        vars(self).update(_app=app, _receiver=receiver, _prefix=prefix)

    def __getattr__(self, name: str) -> Any:
        # Python and its tools probe for such names.
        if name.startswith("__") or name in ("_app", "_handle"):
            raise AttributeError(name)
        try:
            self._app._native.find_method(self._receiver, self._prefix + name)
        except NotFoundError as no_method:
            try:
                return self[name]
            except NotFoundError:
                raise AttributeError(str(no_method)) from None
        method = vars(self)[name] = JavaMethod(self._app, self._receiver, self._prefix + name)
        return method

    def __setattr__(self, name: str, value: object) -> None:
        self[name] = value

    def __getitem__(self, field: str) -> Any:
        return wrap(self._app, self._app._native.get(self._receiver, self._prefix + field))

    def __setitem__(self, field: str, value: object) -> None:
        self._app._native.set(self._receiver, self._prefix + field, value)


class JavaClass(_Members):
    """Calling it makes an object. An instance method of it is called on a Kotlin object's instance, or a new one."""

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app, None, f"{name}.")

    def __call__(self, *args: object, caller: str | None = None, timeout: float | None = None) -> Any:
        return JavaMethod(self._app, None, f"{self._prefix}<init>")(*args, caller=caller, timeout=timeout)

    def __repr__(self) -> str:
        return f"<Java class {self._prefix[:-1]}>"


class JavaObject(_Members):
    """`str`, `==`, `hash` and iteration are Java's own."""

    _handle: Handle

    def __init__(self, app: App, handle: Handle) -> None:
        super().__init__(app, handle, "")
        vars(self)["_handle"] = handle

    def _call(self, method: str, *args: object) -> Any:
        return JavaMethod(self._app, self._handle, method)(*args)

    def __str__(self) -> str:
        return str(self._call("toString()"))

    def __repr__(self) -> str:
        return f"<Java object of {self._handle.class_name}>"

    def __eq__(self, other: object) -> bool:
        is_comparable = isinstance(other, JavaObject) and other._app is self._app
        return is_comparable and bool(self._call("equals(java.lang.Object)", other))

    def __hash__(self) -> int:
        return int(self._call("hashCode()"))

    def __iter__(self) -> Iterator[Any]:
        try:
            iterator = self._call("iterator()")
        except NotFoundError:
            raise TypeError(f"a {self._handle.class_name} is not iterable") from None
        return (iterator.next() for _ in iter(iterator.hasNext, False))
