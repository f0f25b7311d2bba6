"""Rule 1: the function that gets called is a `def f(a)` written at the file's top level.

This is checked in the child, since source can be written to hang or overflow Python's parser.
"""

import _ast
import sys
from types import CodeType, FunctionType

FILE_NAME = "entry.py"  # the same for every entry, so that a name can carry no data

_SET_NAMES = {"set", "frozenset", "hash", "__hash__", "keys", "items", "exec", "eval"}


class BrokenRule(Exception):
    pass


def compile_entry(text: str) -> tuple[CodeType, _ast.Module]:
    limit = sys.getrecursionlimit()
    try:
        code = compile(text, FILE_NAME, "exec", dont_inherit=True)
        sys.setrecursionlimit(4 * limit)  # A tree of objects needs more depth than bytecode does.
        tree = compile(text, FILE_NAME, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    except SyntaxError as error:
        where = f"line {error.lineno}, column {error.offset}" if error.lineno else "the source"
        raise BrokenRule(f"Python refuses {where}: {error.msg}") from None
    except (MemoryError, RecursionError):
        raise BrokenRule("the source is nested too deeply for Python to compile") from None
    except ValueError as error:
        raise BrokenRule(f"Python refuses the source: {error}") from None
    finally:
        sys.setrecursionlimit(limit)
    assert isinstance(tree, _ast.Module)
    return code, tree


def top_level_definitions(code: CodeType, tree: _ast.Module) -> list[CodeType]:
    """The code of each top-level `def f`."""
    lines = {
        node.decorator_list[0].lineno if node.decorator_list else node.lineno
        for node in tree.body
        if isinstance(node, _ast.FunctionDef) and node.name == "f"
    }
    if not lines:
        raise BrokenRule(
            "there is no top-level `def f(a)`; a lambda does not count, "
            "nor a def that is async, indented or inside a string (rule 1)"
        )
    found = [inner for inner in _nested(code) if inner.co_firstlineno in lines]
    # `def f[T](a)` keeps its code one level further down.
    generic = [outer for outer in found if outer.co_name == "<generic parameters of f>"]
    found += [inner for outer in generic for inner in _nested(outer)]
    return [inner for inner in found if inner.co_name == "f"]


def _nested(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def checked_function(f: object, definitions: list[CodeType]) -> FunctionType:
    """`f`, if it still is the function that the entry's def made."""
    if type(f) is not FunctionType or not any(f.__code__ is code for code in definitions):
        raise BrokenRule("`f` is rebound, decorated or deleted after its def (rule 1)")
    code = f.__code__
    required = code.co_argcount - len(f.__defaults__ or ())
    if not code.co_argcount or required > 1 or code.co_kwonlyargcount > len(f.__kwdefaults__ or ()):
        raise BrokenRule("write `def f(a)`; any further parameter needs a default (rule 1)")
    return f


def may_use_sets(tree: _ast.Module) -> bool:
    """Whether the source shows a sign of anything whose order depends on the hash seed."""
    pending: list[object] = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, _ast.Set | _ast.SetComp) or (type(node) is str and node in _SET_NAMES):
            return True
        if isinstance(node, _ast.AST):
            pending += vars(node).values()
        elif isinstance(node, list):
            pending += node
    return False
