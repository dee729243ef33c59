"""Calls the student's functions. Each line of a case is one call, such as mean([1, 2])."""

import ast
import contextlib
import io
import sys
from pathlib import Path
from typing import Any

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)

calls: list[str] = sys.stdin.read().splitlines()
source: Path = Path(__file__).with_name("stats.py")
names: dict[str, Any] = {"__name__": "stats"}

# Only the definitions are run. One that fails, as by asking for input, is passed over.
for statement in ast.parse(source.read_bytes(), source.name).body:
    if isinstance(statement, DEFINITIONS):
        with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(Exception, SystemExit):
            exec(compile(ast.Module([statement], []), source.name, "exec"), names)

for call in calls:
    with contextlib.redirect_stdout(io.StringIO()):
        result = eval(call, names)
    print(call, "returns", repr(result))
