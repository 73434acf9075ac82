"""Runs one chapter's steps in a fresh process, capturing outputs as Jupyter would."""

import base64
import io
import re
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, NoReturn

import matplotlib as mpl
import numpy as np
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from matplotlib_inline.backend_inline import set_matplotlib_formats
from traitlets.config import Config

from econbook.errors import BookError
from econbook.execute.svg import compact_svg, lighten_figures
from econbook.formatting import Number
from econbook.source.document import Step

LONGEST_ROUNDED = 12  # characters
# The most that one step may show, in megabytes.
LIMITS = {"text": 1, "images": 10}


class Outputs:
    """What the running step has shown."""

    # Ends the chapter. An exception would not do, for the cell could catch it and go on.
    refuse: Callable[[int, str], NoReturn]

    def __init__(self) -> None:
        self.items: list[dict[str, Any]] = []
        self.sizes = dict.fromkeys(LIMITS, 0)

    def clear(self) -> None:
        self.items, self.sizes = [], dict.fromkeys(LIMITS, 0)

    def count(self, kind: str, content: object) -> None:
        self.sizes[kind] += len(str(content))
        if self.sizes[kind] > LIMITS[kind] * 1_000_000:
            self.refuse(1, f"the output is too large: the limit is {LIMITS[kind]} MB of {kind}")


OUTPUTS = Outputs()


class StepError(Exception):
    """Carries the line of the step that failed, and the cause."""


def _emit(kind: str, data: dict[str, Any], metadata: dict[str, Any] | None) -> None:
    bundle = {}
    for mime, value in data.items():
        if isinstance(value, bytes):
            value = base64.b64encode(value).decode()
        if mime == "image/svg+xml":
            value = compact_svg(value)
        OUTPUTS.count("images" if mime.startswith("image/") else "text", value)
        bundle[mime] = value.splitlines(keepends=True) if isinstance(value, str) else value
    if any(mime.startswith("image/") for mime in bundle):
        bundle.pop("text/plain", None)
    OUTPUTS.items.append({"output_type": kind, "data": bundle, "metadata": metadata or {}})


class Stream(io.TextIOBase):
    def __init__(self, name: str) -> None:
        self.name = name

    def write(self, text: str) -> int:
        if text:
            OUTPUTS.count("text", text)
            if not OUTPUTS.items or OUTPUTS.items[-1].get("name") != self.name:
                OUTPUTS.items.append({"output_type": "stream", "name": self.name, "text": []})
            OUTPUTS.items[-1]["text"].append(text)
        return len(text)


class Hook(DisplayHook):
    def write_output_prompt(self) -> None:
        """A page has no Out[n] prompt."""

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        _emit("execute_result", format_dict, md_dict)


class Publisher(DisplayPublisher):
    def publish(self, data: dict[str, Any], metadata: Any = None, *_: Any, **__: Any) -> None:
        _emit("display_data", data, metadata)

    def clear_output(self, wait: bool = False) -> None:
        OUTPUTS.clear()


class Shell(InteractiveShell):
    """IPython, with errors kept for the build to report."""

    display_formatter: Any
    shown_error: BaseException | None = None

    def enable_gui(self, gui: str | None = None) -> None:
        """Inline figures need no event loop."""

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        # IPython sends a figure that fails to draw here, and calls the cell a success.
        self.shown_error = self.shown_error or (exc_tuple or sys.exc_info())[1]

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()


def start_shell() -> Shell:
    config = Config({"HistoryManager": {"enabled": False}})
    shell = Shell.instance(
        config=config, displayhook_class=Hook, display_pub_class=Publisher, separate_out=""
    )
    shell.display_formatter.active_types = shell.display_formatter.format_types
    shell.enable_matplotlib("inline")
    set_matplotlib_formats("svg")
    mpl.rcParams["svg.hashsalt"] = "econbook"
    lighten_figures()
    return shell


def run_step(shell: Shell, step: Step, root: Path) -> dict[str, Any]:
    """The step's `outputs`, as Jupyter has them, and its `warnings`."""
    OUTPUTS.clear()
    with redirect_stdout(Stream("stdout")), redirect_stderr(Stream("stderr")):
        warnings.showwarning = _show_warning
        if step.inline:
            value = _evaluate(shell, step.code)
            OUTPUTS.count("text", value)
        elif step.runs:
            _execute(shell, step, root)
    shown = OUTPUTS.items
    printed = ["".join(output["text"]) for output in shown if output.get("name") == "stderr"]
    return {"outputs": [value] if step.inline else shown, "warnings": printed}


def _show_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    print(f"{category.__name__}: {message}", file=sys.stderr)


def _execute(shell: Shell, step: Step, root: Path) -> None:
    shell.shown_error = None
    outcome = shell.run_cell(step.code, store_history=True)
    error = outcome.error_before_exec or outcome.error_in_exec or shell.shown_error
    if error is None:
        return
    if step.may_fail:
        name = type(error).__name__
        OUTPUTS.items.append(
            {"output_type": "error", "ename": name, "evalue": str(error), "traceback": []}
        )
        return
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename.startswith("<ipython-input")]
    modules = [
        f" (in {path.relative_to(root).as_posix()}:{frame.lineno})"
        for frame in frames
        if root in (path := Path(frame.filename)).parents and "site-packages" not in path.parts
    ]
    line = lines[0] if lines else getattr(error, "lineno", None) or 1
    raise StepError(line, _cause(error, modules[-1] if modules else ""))


def _cause(error: BaseException, place: str = "") -> str:
    if isinstance(error, BookError):
        return str(error)
    return f"{type(error).__name__}: {str(error).strip()}{place}"


def _evaluate(shell: Shell, code: str) -> dict[str, Any]:
    try:
        value = eval(code, shell.user_global_ns, shell.user_ns)
        data, _ = shell.display_formatter.format(value)
    except Exception as error:
        raise StepError(1, f"in `{code}`: {_cause(error)}") from None
    text = data.get("text/markdown") or str(value)
    if re.search(r"\b(nan|NaN|NaT|inf)\b|<NA>", text):
        raise StepError(1, f"`{code}` gives {text}: NaN or infinity is not a result")
    printable = isinstance(value, str | int | float) and not isinstance(value, np.generic)
    if isinstance(value, float) and len(text) > LONGEST_ROUNDED:
        printable = False
    if not text or not (printable or "text/markdown" in data):
        raise StepError(1, f"`{code}` gives {value!r:.60}; pass one number to fmt()")
    mime = "text/markdown" if "text/markdown" in data else "text/plain"
    return {"data": {mime: data[mime]}} | _unrounded(code, value)


def _unrounded(code: str, value: object) -> dict[str, Any]:
    """The true value, for a self-check. A number that the author rounded would pass for exact."""
    if re.search(r"round\w*\(", code) or not (isinstance(value, Number) or type(value) is int):
        return {}
    return {"metadata": {"unrounded": str(getattr(value, "unrounded", value))}}
