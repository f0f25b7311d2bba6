"""A contest's golf.toml."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..base.errors import GolfError, nearest
from ..base.files import display_path, read_file
from ..model.python import SUPPORTED
from .holes.declaration import RULES, check_rules

SETTINGS = "golf.toml"


class Settings(NamedTuple):
    title: str = ""
    default_hole: str = "draw"
    pythons: Collection[str] = SUPPORTED
    submit_writes_scoreboard: bool = True
    rules: Mapping[str, Any] = {}


_KINDS = {
    "title": (str, 'a string, such as "Our contest"'),
    "default_hole": (str, 'a hole\'s name, such as "draw"'),
    "pythons": (list, 'a list of versions, such as ["3.11"]'),
    "submit_writes_scoreboard": (bool, "true or false"),
    "rules": (dict, "a table, written [rules]"),
}


def read_settings(path: Path, holes: Collection[str]) -> Settings:
    import tomllib

    data = read_file(path)
    try:
        settings = tomllib.loads(data.decode("utf-8-sig"))
        _check(settings, holes)
    except UnicodeDecodeError:
        raise GolfError(f"{display_path(path)} is not UTF-8; save it as that") from None
    except (ValueError, RecursionError, GolfError) as error:
        raise GolfError(f"{display_path(path)}: {error}") from None
    return Settings(**settings)


def _check(settings: dict[str, Any], holes: Collection[str]) -> None:
    for key, value in settings.items():
        if key in RULES:
            raise GolfError(f"{key} is a rule; put it below a line that says [rules]")
        if key not in _KINDS:
            raise GolfError(f"there is no setting {key!r}; {nearest(key, _KINDS)}")
        kind, wanted = _KINDS[key]
        if type(value) is not kind or value == []:
            raise GolfError(f"{key} cannot be {value!r:.80}; give {wanted}")
    if (hole := settings.get("default_hole", "draw")) not in holes:
        raise GolfError(f"default_hole cannot be {hole!r}; {nearest(hole, holes)}")
    for version in settings.get("pythons", ()):
        if version not in SUPPORTED:
            raise GolfError(f"pythons cannot hold {version!r}; {nearest(version, SUPPORTED)}")
    for key in settings.get("rules", {}).keys() & _KINDS.keys():
        raise GolfError(f"{key} is a setting; put it above the line that says [rules]")
    check_rules(settings.get("rules", {}))
