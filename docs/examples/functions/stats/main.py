"""Calls the student's functions. Each line of a case is one call, such as mean([1, 2])."""

import __future__

import ast
import contextlib
import io
import sys
import types
from collections.abc import Mapping, Set
from decimal import Decimal
from numbers import Integral, Real
from pathlib import Path
from typing import Any, NoReturn

SOURCE: Path = Path(__file__).with_name("stats.py")


class NoInput(io.StringIO):
    """A keyboard at which every read is interrupted."""

    def read(self, *_: Any) -> NoReturn:
        raise KeyboardInterrupt

    readline = read


def load(source: Path) -> types.ModuleType:
    """Imports the file a statement at a time, and passes over any that fails or asks for input."""
    module = sys.modules[source.stem] = types.ModuleType(source.stem)
    module.__file__ = str(source)
    tree = ast.parse(source.read_bytes(), source.name)
    flags = compile(tree, source.name, "exec").co_flags & __future__.annotations.compiler_flag
    # A loop that asks again after every error must let the interruption through.
    template: Any = ast.parse("try: pass\nexcept KeyboardInterrupt: raise").body[0]
    for node in ast.walk(tree):
        if isinstance(node, ast.Try):
            node.handlers[:0] = template.handlers
    for statement in tree.body:
        try:
            exec(compile(ast.Module([statement], []), source.name, "exec", flags), vars(module))
        except ImportError as error:
            print(repr(error), file=sys.stderr)
        except BaseException:
            pass
    return module


def shown(value: Any) -> str:
    """The value, written in the one way that all equal values share."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(sorted(f"{shown(key)}: {shown(value[key])}" for key in value)) + "}"
    if isinstance(value, Set):
        return "set(" + ", ".join(sorted(map(shown, value))) + ")"
    if isinstance(value, list):
        return "[" + ", ".join(map(shown, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(shown, value)) + ")"
    if isinstance(value, bool) or not isinstance(value, (Real, Decimal)):
        return repr(value)
    if isinstance(value, Integral):
        return str(int(value))
    number = float(value)
    if not number.is_integer():
        number = float(f"{round(number, 9):.12g}")
    return str(int(number)) if number.is_integer() else str(number)


calls: list[str] = [line for line in sys.stdin.read().splitlines() if line.strip()]
screen, sys.stdin = sys.stdout, NoInput()
with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")):
    names: dict[str, Any] = vars(load(SOURCE))
    for call in calls:
        try:
            print(call, "returns", shown(eval(call, names)), file=screen)
        except BaseException as error:
            print(call, "raises", type(error).__name__, file=screen)
            print(repr(error), file=sys.stderr)
