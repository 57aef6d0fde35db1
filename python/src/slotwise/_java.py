"""Starts the JVM, and turns its failures into Python's."""

import json
import os
import shutil
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlparse
from urllib.request import url2pathname

import jpype

T = TypeVar("T")

_OPTIONS = [
    "--add-modules=jdk.incubator.vector",
    "--enable-native-access=ALL-UNNAMED",
    "-XX:+UseSerialGC",
    "-XX:MaxRAMPercentage=60",
    "-Dfile.encoding=UTF-8",
    "-Dsun.misc.unsafe.memory.access=allow",
    "-Xrs",  # Leaves Ctrl-C and the other signals to Python.
]
_starting = threading.Lock()
_started_in: int | None = None


class InputError(ValueError):
    """A config, file or action that Slotwise refuses. The message says what to change."""


def _homes() -> Iterator[Path]:
    """The folders that may be an unpacked archive or a checkout, the likeliest first."""
    if home := os.environ.get("SLOTWISE_HOME"):
        yield Path(home)
        return
    yield Path(__file__).resolve().parents[3]
    for installed in metadata.distributions(name="slotwise"):
        if origin := installed.read_text("direct_url.json"):
            yield Path(url2pathname(urlparse(json.loads(origin)["url"]).path)).parent
    if launcher := shutil.which("slotwise"):
        yield from Path(launcher).resolve().parents[:2]


def find_jar() -> Path:
    for home in _homes():
        for jar in (home / "slotwise.jar", home / "cli/target/slotwise.jar"):
            if jar.is_file():
                return jar.absolute()
    raise FileNotFoundError(
        "Set SLOTWISE_HOME to the folder of Slotwise's unpacked archive, or of a checkout in which"
        " ./slotwise has been run, because slotwise.jar was not found."
    )


def _start() -> None:
    jar = find_jar()
    if jpype.isJVMStarted():
        jpype.addClassPath(jar)
    else:
        try:
            jvm = jpype.getDefaultJVMPath()
        except jpype.JVMNotFoundException:
            raise FileNotFoundError(
                "Set JAVA_HOME to the folder of a JDK 17 or later, because none was found."
            ) from None
        options = _OPTIONS + os.environ.get("SLOTWISE_OPTS", "").split()
        jpype.startJVM(*options, jvmpath=jvm, classpath=[jar])
    # Users' Java files are compiled against this, and JPype leaves out a path that is not ASCII.
    system = jpype.JClass("java.lang.System")
    before = system.getProperty("java.class.path")
    system.setProperty("java.class.path", f"{jar}{os.pathsep}{before}")


def java(name: str) -> Any:
    """The Java class of this name. The first call starts the JVM."""
    global _started_in
    with _starting:
        if _started_in is None:
            _start()
            _started_in = os.getpid()
    if _started_in != os.getpid():
        raise RuntimeError(
            "Java cannot run in a forked process. Use slotwise.VectorEnv, or start processes with"
            " the method 'spawn'."
        )
    return jpype.JClass(name)


def in_python(failure: Any) -> Exception:
    """The Python exception for a Java one. Only a bug keeps its Java stack trace."""
    message = str(failure.getMessage())
    if isinstance(
        failure, (java("slotwise.env.InputException"), java("java.nio.file.InvalidPathException"))
    ):
        return InputError(message)
    if isinstance(failure, (java("java.io.IOException"), java("java.io.UncheckedIOException"))):
        return OSError(message)
    if isinstance(failure, java("java.lang.OutOfMemoryError")):
        return MemoryError("Java is out of memory. Allow more with SLOTWISE_OPTS=-Xmx16g.")
    is_explained = java("slotwise.experiment.Failures").isExplained(failure)
    return RuntimeError(message if is_explained else failure.stacktrace())


def interruptibly(work: Callable[[], T]) -> T:
    """Runs long work on another thread, since Python cannot hear Ctrl-C while it is inside Java."""
    threads = java("java.lang.Thread")
    with ThreadPoolExecutor(1, "slotwise") as executor:
        thread = executor.submit(threads.currentThread).result()
        try:
            return executor.submit(work).result()
        except jpype.JException as failure:
            raise in_python(failure) from None
        finally:
            thread.interrupt()
            executor.submit(threads.detach)
