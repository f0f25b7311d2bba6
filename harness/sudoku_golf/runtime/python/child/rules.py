"""What the source must be: Python, and under rule 1 a `def` written at the file's top level.

This is checked in the child, since source can be written to hang or overflow Python's parser.
"""

import _ast
import sys
from types import CodeType, FunctionType

FILE_NAME = "entry.py"  # the same for every entry, so that a name can carry no data

_SET_NAMES = {"set", "frozenset", "hash", "__hash__", "keys", "items", "exec", "eval"}
_HAS_STAR = 0x4  # among the flags of a function that has *args
_REFUSED = "Python cannot compile it"


class BrokenRule(Exception):
    """Its arguments are the reason and, if that differs between Pythons, one that does not."""


def compile_entry(text: str | bytes) -> tuple[CodeType, _ast.Module]:
    limit = sys.getrecursionlimit()
    try:
        code = compile(text, FILE_NAME, "exec", dont_inherit=True)
        sys.setrecursionlimit(4 * limit)  # A tree of objects needs more depth than bytecode does.
        tree = compile(text, FILE_NAME, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    except SyntaxError as error:
        where = f"line {error.lineno}, column {error.offset}" if error.lineno else "the source"
        raise BrokenRule(f"Python refuses {where}: {error.msg}", _REFUSED) from None
    except (MemoryError, RecursionError):
        raise BrokenRule(
            "the source is nested too deeply for Python to compile", _REFUSED
        ) from None
    except ValueError as error:
        raise BrokenRule(f"Python refuses the source: {error}", _REFUSED) from None
    finally:
        sys.setrecursionlimit(limit)
    assert isinstance(tree, _ast.Module)
    return code, tree


def top_level_definitions(
    code: CodeType, tree: _ast.Module, name: str, arity: int | None
) -> list[CodeType]:
    """The code of each top-level `def` of this name."""
    lines = {
        node.decorator_list[0].lineno if node.decorator_list else node.lineno
        for node in _definitions(tree, name)
    }
    if not lines:
        raise BrokenRule(
            f"there is no top-level `{signature(name, arity)}`; a lambda does not count, "
            "nor a def that is async, indented or inside a string (rule 1)"
        )
    found = [inner for inner in _nested(code) if inner.co_firstlineno in lines]
    # `def f[T](a)` keeps its code one level further down.
    generic = [outer for outer in found if outer.co_name == f"<generic parameters of {name}>"]
    found += [inner for outer in generic for inner in _nested(outer)]
    return [inner for inner in found if inner.co_name == name]


def signature(name: str, arity: int | None) -> str:
    parameters = "..." if arity is None or arity > 5 else ", ".join("abcde"[:arity])
    return f"def {name}({parameters})"


def _definitions(tree: _ast.Module, name: str) -> list[_ast.FunctionDef]:
    return [node for node in tree.body if isinstance(node, _ast.FunctionDef) and node.name == name]


def _nested(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def check_function(f: object, definitions: list[CodeType], name: str, arity: int | None) -> None:
    """Refuse `f` unless it still is the function that the entry's def made, and takes the cases."""
    if type(f) is not FunctionType or not any(f.__code__ is code for code in definitions):
        raise BrokenRule(f"`{name}` is rebound, decorated or deleted after its def (rule 1)")
    if arity is None:
        return
    code = f.__code__
    # A lone argument has a name of its own, as in `def f(a)`. Several may be gathered by a star.
    has_room = code.co_argcount >= arity or (arity > 1 and code.co_flags & _HAS_STAR)
    required = code.co_argcount - len(f.__defaults__ or ())
    if not has_room or required > arity or code.co_kwonlyargcount > len(f.__kwdefaults__ or ()):
        raise BrokenRule(
            f"write `{signature(name, arity)}`; any further parameter needs a default (rule 1)"
        )


def has_return(tree: _ast.Module, name: str) -> bool:
    """Whether the function returns a value anywhere. One that is no def is taken to."""
    definitions = _definitions(tree, name)
    pending: list[object] = [*definitions[-1].body] if definitions else []
    while pending:
        node = pending.pop()
        if isinstance(node, _ast.Return) and node.value:
            return True
        if isinstance(node, _ast.AST) and not isinstance(node, _ast.FunctionDef | _ast.expr):
            pending += vars(node).values()
        elif isinstance(node, list):
            pending += node
    return not definitions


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
