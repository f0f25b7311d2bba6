"""A package that cannot be installed everywhere is asked for only where it can."""

import tomllib

import pytest
from packaging.requirements import Requirement

from support import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
MARKERS = {each.name: each.marker for each in map(Requirement, PROJECT["dependencies"])}


@pytest.mark.parametrize(
    ("python", "system", "machine", "has_wheel"),
    [
        ("cpython 3.11", "linux", "x86_64", True),
        ("cpython 3.15", "linux", "aarch64", True),
        ("cpython 3.13", "darwin", "arm64", True),
        ("cpython 3.13", "darwin", "x86_64", True),
        ("cpython 3.13", "win32", "AMD64", True),
        ("cpython 3.13", "win32", "ARM64", False),
        ("cpython 3.13", "linux", "armv7l", False),
        ("cpython 3.13", "freebsd14", "amd64", False),
        ("cpython 3.16", "linux", "x86_64", False),
        ("pypy 3.11", "linux", "x86_64", False),
    ],
)
def test_python_sat_comes_only_where_it_has_a_wheel(python, system, machine, has_wheel):
    name, version = python.split()
    environment = {
        "implementation_name": name,
        "python_version": version,
        "sys_platform": system,
        "platform_machine": machine,
    }
    assert MARKERS["python-sat"].evaluate(environment) == has_wheel


@pytest.mark.parametrize(("version", "allowed"), [("3.15", True), ("3.16", False)])
def test_python_minifier_comes_only_on_a_python_that_it_allows(version, allowed):
    assert MARKERS["python-minifier"].evaluate({"python_version": version}) == allowed
