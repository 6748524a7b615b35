"""The command line. A module here that defines COMMAND, a function or a Typer, is a command.

Little is imported before `main` runs, so that an early Ctrl-C is handled like any other.
"""

import atexit
import errno
import gc
import io
import os
import signal
import sys

EXIT_FAILED = 1
EXIT_USAGE = 2
EXIT_INTERRUPTED = 130


def main() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
    try:
        _run()
    except BaseException:
        # Whatever was raised: a library may turn Ctrl-C during its import into another error.
        if sys.excepthook is _say_nothing:
            sys.exit(EXIT_INTERRUPTED)
        raise
    finally:
        if signal.getsignal(signal.SIGINT) is _interrupt:
            signal.signal(signal.SIGINT, signal.SIG_DFL)


def _interrupt(*_: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # A second Ctrl-C does not wait for the clean-up.
    sys.excepthook = _say_nothing
    # Python goes on after an exception in a finalizer, so there the signal is sent once more.
    sys.unraisablehook = lambda lost: (
        signal.raise_signal(signal.SIGINT) if lost.exc_type is KeyboardInterrupt else None
    )
    raise KeyboardInterrupt


def _say_nothing(*_: object) -> None:
    pass


def _run() -> None:
    gc.set_threshold(50_000)  # A batch's rows would set off passes over every lexicon.
    atexit.register(gc.freeze)  # The last passes, at exit, took a fifth of a short run.
    from readability.cli.app import build_app
    from readability.errors import ReadabilityError, UsageError
    from readability.reports.terminal import warn

    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would otherwise write redirected output in a code page of one script.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            build_app(sys.argv[1] if sys.argv[1:] else None)(prog_name="readability")
        finally:
            sys.stdout.flush()
    except ReadabilityError as error:
        warn(str(error))
        sys.exit(EXIT_USAGE if isinstance(error, UsageError) else EXIT_FAILED)
    except MemoryError:
        warn("There is not enough memory for this. Give fewer or shorter texts at a time.")
        sys.exit(EXIT_FAILED)
    except OSError as error:
        # Or Python would try to flush the rest again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not _is_closed_pipe(error):
            warn(f"{error.filename or 'The output'} could not be used: {error.strerror or error}.")
        sys.exit(EXIT_FAILED)


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows
