"""Tuning a process of our own, in ways that a library should not impose on the program that imports it."""

import atexit
import ctypes
import gc
import os
import sys
import threading
import traceback
from importlib import util
from pathlib import Path

from lexweight.common.decoding import decode

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # as <malloc.h> numbers them
_KEPT, _LARGEST_KEPT = 100_000_000, 1 << 25  # bytes: a few batches' arrays, and the most that glibc allows
_is_ours = threading.Event()


def tune_process() -> None:
    _is_ours.set()
    # Our arrays are sparse or small, and starting BLAS's threads costs more than they give.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Looking for pydantic's plugins reads a file of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # A run makes millions of small objects and almost no cycles, so looking for them is mostly waste.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    # Threads doing array work need the interpreter only for moments, and should not queue long for it.
    sys.setswitchinterval(0.0005)
    _keep_freed_memory()
    sys.meta_path.insert(0, _NoPandasForArrow())


def _keep_freed_memory() -> None:
    """glibc would return each batch's arrays to the system, and pay for every page again in the next."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_TRIM_THRESHOLD, _KEPT)
        mallopt(_M_MMAP_THRESHOLD, _LARGEST_KEPT)


def can_fork() -> bool:
    """It is safe in a process of our own that has one thread. Only Linux counts those of every library."""
    return _is_ours.is_set() and sys.platform == "linux" and len(list(Path("/proc/self/task").glob("*"))) == 1


def load_libraries() -> None:
    """Those that nearly every command needs, in less time than they would take when first used."""
    import numpy

    # chardet unpacks its models on first use, which another core can do meanwhile.
    threading.Thread(target=decode, args=(b"any text", "")).start()
    # SciPy copies every name of numpy's, which would load these too.
    for name in ("f2py", "polynomial", "testing"):
        if name not in vars(numpy) and (spec := util.find_spec(f"numpy.{name}")) and spec.loader:
            spec.loader = util.LazyLoader(spec.loader)
            sys.modules[spec.name] = vars(numpy)[name] = util.module_from_spec(spec)
            spec.loader.exec_module(sys.modules[spec.name])


class _NoPandasForArrow:
    """Arrow imports pandas if it can, which takes a fifth of a second. A plugin may still import it."""

    def find_spec(self, name: str, *where: object) -> None:
        if name == "pandas":
            callers = (
                frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(sys._getframe(1))
            )
            importer = next(caller for caller in callers if "importlib" not in caller)
            if importer.startswith(("lexweight.", "pyarrow.")):  # Arrow's compiled code has no frames
                raise ModuleNotFoundError(name)
