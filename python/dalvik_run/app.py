"""An app in a VM of its own."""

from __future__ import annotations

import logging
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, TypeAlias

from . import _native
from .errors import ClosedError
from .objects import JavaClass, JavaMethod, JavaObject, wrap
from .site import Site

Path: TypeAlias = str | PathLike[str]

_log = logging.getLogger("dalvik_run")


class App:
    """An APK, a bundle, an AAR, a JAR, a DEX file or a folder of those, running in the sandbox.

    Members are spelt `a.b.C.name`, `a.b.C.name(int,a.b.D)` or `La/b/C;->name(I)V`, in the mapping's original names.
    """

    def __init__(
        self,
        path: Path,
        *,
        class_path: Sequence[Path] = (),
        mapping: Path | None = None,
        sandbox: bool = True,
        grant: Sequence[Path] = (),
        android: bool | None = None,
        device: Mapping[str, object] | None = None,
        storage: Path | None = None,
        max_heap: int | None = None,
        timeout: float | None = None,
    ) -> None:
        """Each setting is that of the command's option. `device` has properties, and `max_heap` is in bytes."""
        self.timeout = timeout
        """The seconds that a call may take, unless it gives its own."""
        self._native = _native.App(
            {
                "path": path,
                "class_path": class_path,
                "mapping": mapping,
                "sandbox": sandbox,
                "grant": grant,
                "android": android,
                "device": "\n".join(_property(name, value) for name, value in (device or {}).items()),
                "storage": storage,
                "max_heap": max_heap,
            }
        )
        self._native.on_remark(lambda remark: _log.warning("%s", remark))
        self._close = weakref.finalize(self, self._native.close)

    def close(self) -> None:
        """Ends the VM, and removes the app's private files unless they are in `storage`."""
        self._close()

    def __enter__(self) -> App:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def cls(self, name: str) -> JavaClass:
        """A class of the app, or of the library."""
        return JavaClass(self, self._native.class_name(name))

    def call(self, method: str, *args: object, caller: str | None = None, timeout: float | None = None) -> Any:
        """Calls a method by its whole name, as `caller` would. A `Context` may be left out."""
        return JavaMethod(self, None, method)(*args, caller=caller, timeout=timeout)

    @property
    def context(self) -> JavaObject:
        """The app's `Context`."""
        return JavaObject(self, self._native.context())

    def stub(self, method: str | Mapping[str, object], stand_in: object = None) -> None:
        """Puts a function, or a value to return, in the place of a method, or of each in a mapping.

        A function is given the receiver first, and each `byte[]` as a `bytearray` that it may change. All the methods
        that are to be added to one class of the platform must come in one call.
        """
        stubs = {method: stand_in} if isinstance(method, str) else method
        self._native.stub([(name, self._adapt(stand_in)) for name, stand_in in stubs.items()])

    def _adapt(self, stand_in: object) -> Callable[..., object]:
        if not callable(stand_in):
            return lambda *_: stand_in
        # The VM holds the function, so that must not keep the VM's owner alive.
        owner = weakref.ref(self)

        def call(*args: object) -> object:
            app = owner()
            if app is None:
                raise ClosedError("the app has been closed")
            return stand_in(*(wrap(app, argument) for argument in args))

        return call

    def take_missing(self) -> list[str]:
        """The classes and members of the platform that calls have wanted in vain, since this last told."""
        return self._native.take_missing()

    def scan(
        self, method: str | None = None, *, closed_world: bool = False, timeout: float | None = None
    ) -> Iterator[Site]:
        """Makes each call of a method, or of those that a pattern matches. With none, it finds the decoders itself."""
        for found in self._native.scan(method, closed_world, timeout):
            yield Site._of(found)

    def rewrite(
        self, output: Path, method: str | None = None, *, closed_world: bool = False, timeout: float | None = None
    ) -> list[Site]:
        """Scans, and writes DEX in which each decoded site is a constant."""
        return [Site._of(found) for found in self._native.rewrite(output, method, closed_world, timeout)]


def _property(name: str, value: object) -> str:
    line = f"{name}={value}"
    if "=" in name or not line.isprintable() or line.startswith(("#", "[")):
        raise ValueError(f"{name!r} with {value!r} cannot be a property of a device")
    return line
