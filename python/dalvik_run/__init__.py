"""Calls the methods of an APK, with no emulator or device: `App("app.apk").cls("a.b.Codec").decode("x")`."""

from .app import App
from .errors import ArgumentError, ClosedError, Error, InputError, JavaException, NotFoundError
from .objects import JavaClass, JavaMethod, JavaObject
from .site import Site

__all__ = [
    "App",
    "ArgumentError",
    "ClosedError",
    "Error",
    "InputError",
    "JavaClass",
    "JavaException",
    "JavaMethod",
    "JavaObject",
    "NotFoundError",
    "Site",
]
