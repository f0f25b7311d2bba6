"""Checks that the source compiles and, under rule 1, has a top-level `def`.

This runs in the child, since source can be written to hang or overflow Python's parser.
"""

import _ast
import sys
from types import CodeType, FunctionType

FILE_NAME = "entry.py"  # the same for every entry, so that a name can carry no data

_HAS_STAR = 0x4  # among the flags of a function that has *args
REFUSED = "Python cannot compile it"


class BrokenRule(Exception):
    """Carries the reason and, if that differs between Pythons, a second one that does not."""


def compile_entry(text: str | bytes, needs_tree: bool = True) -> tuple[CodeType, _ast.Module]:
    """Return the code and its syntax tree, which is empty unless it is needed."""
    limit = sys.getrecursionlimit()
    try:
        code = compile(text, FILE_NAME, "exec", dont_inherit=True)
        sys.setrecursionlimit(4 * limit)  # A tree of objects needs more depth than bytecode does.
        source = text if needs_tree else ""
        tree = compile(source, FILE_NAME, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    except SyntaxError as error:
        where = f"line {error.lineno}, column {error.offset}" if error.lineno else "the source"
        raise BrokenRule(f"Python refuses {where}: {error.msg}", REFUSED) from None
    except (MemoryError, RecursionError):
        raise BrokenRule("the source is nested too deeply for Python to compile", REFUSED) from None
    except ValueError as error:
        raise BrokenRule(f"Python refuses the source: {error}", REFUSED) from None
    finally:
        sys.setrecursionlimit(limit)
    assert isinstance(tree, _ast.Module)
    return code, tree


def top_level_definitions(
    code: CodeType, tree: _ast.Module, name: str, arity: int | None
) -> list[CodeType]:
    """Return the code of each top-level `def` of this name. Raise BrokenRule if there is none."""
    lines = {
        node.decorator_list[0].lineno if node.decorator_list else node.lineno
        for node in definitions_of(tree, name)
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


def definitions_of(tree: _ast.Module, name: str) -> list[_ast.FunctionDef]:
    return [node for node in tree.body if isinstance(node, _ast.FunctionDef) and node.name == name]


def _nested(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def check_function(f: object, definitions: list[CodeType], name: str, arity: int | None) -> None:
    """Raise BrokenRule unless `f` came from the entry's def and takes `arity` arguments."""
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
