"""Keeping a short command short: sparing it work that pays only in a long run, and imports just for the help."""

import ast
import atexit
import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

# More than any command's imports make. Python's own threshold is 700.
_NEW_OBJECTS_PER_COLLECTION = 200_000
_CLAIMED_SLOTS = 2**15


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Within the block, and when the program exits, little time goes on looking for garbage.

    Nearly all that a command makes is classes and functions, which live to the end. Searching them for cycles, again
    and again while importing and once more at exit, takes a good part of a cold start and frees nothing.
    """
    atexit.unregister(gc.freeze)  # so that many commands in one program register it once
    atexit.register(gc.freeze)
    usual = gc.get_threshold()
    gc.set_threshold(_NEW_OBJECTS_PER_COLLECTION)
    try:
        yield
    finally:
        # This counts all that was made as old. Otherwise the usual threshold would have it searched at once.
        gc.freeze()
        gc.unfreeze()
        gc.set_threshold(*usual)


def with_room_for_calls(work: Callable[[], T]) -> T:
    """Does some work with room set aside for deeply nested calls, such as imports make.

    Python keeps calls in small blocks of memory, and asks the system for a new one each time that a call crosses the
    edge of the last: over a thousand times in a cold start. One call that claims a large block leaves half of it free.
    """

    def call() -> T:
        return work()

    call.__code__ = call.__code__.replace(co_stacksize=_CLAIMED_SLOTS)
    return call()


def exiting_promptly(program: Callable[[], object]) -> None:
    """Runs a process's whole program. If it succeeds, Python is spared taking each of its modules apart afterwards.

    Threads are still waited for, and what the program registers with `atexit` still runs.
    """
    succeeded = False

    def leave() -> None:
        if succeeded:
            with suppress(OSError):  # Python's own exit then reports the lost output
                for stream in filter(None, (sys.stdout, sys.stderr)):
                    stream.flush()
                os._exit(0)

    atexit.register(leave)  # first, so that it is run last
    try:
        program()
    except SystemExit as ending:
        succeeded = not ending.code
        raise


def spare_numpy_its_threads() -> None:
    """As it loads, NumPy starts a thread for each core. That is slow, and no matrix here is large enough to gain."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@cache
def docstrings_in(source: Path) -> dict[str, str | None]:
    """The docstring of each function of a module, which is not run."""
    statements = ast.parse(source.read_bytes()).body
    return {one.name: ast.get_docstring(one) for one in statements if isinstance(one, ast.FunctionDef)}
