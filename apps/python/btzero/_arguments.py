"""Turns a call's arguments into the text that the command line would have."""

import os
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from ._native import Game, Keywords, require_valid_setting

PathName = str | os.PathLike[str]
Settings = Mapping[str, Any]
Kind = TypeVar("Kind")


def required(name: str, value: object, kind: type[Kind]) -> Kind:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    return value


def text_of(name: str, value: object) -> str:
    if isinstance(value, Game):
        return value.name
    text = str(os.fspath(value) if isinstance(value, os.PathLike) else value)
    # The operating system would end a file's name at that character.
    if "\0" in text:
        raise ValueError(f"{name} holds a null character")
    return text


def keywords(**given: object) -> Keywords:
    return Keywords({key: text_of(key, value) for key, value in given.items() if value is not None})


def flattened(settings: Settings | None, section: str = "") -> dict[str, str]:
    """Returns the settings under dotted keys. They may come dotted, or nested as in a config."""
    if settings is None:
        return {}
    if not isinstance(settings, Mapping):
        raise TypeError(f"set must be a dict such as {{'stop.seconds': 30}}, not {settings!r}")
    flat: dict[str, str] = {}
    for name, value in settings.items():
        key = section + text_of("a key", name).lower()
        if value is None:
            raise ValueError(f"{key} has no value")
        flat |= (
            flattened(value, key + ".")
            if isinstance(value, Mapping)
            else {key: text_of(key, value)}
        )
    return flat


def overrides(settings: Mapping[str, str], argument: str = "set") -> list[str]:
    """Returns the settings as KEY=VALUE. An error names `argument` as the source of the fault."""
    assignments = [f"{key}={value}" for key, value in settings.items()]
    for assignment in assignments:
        require_valid_setting(assignment, argument)
    return assignments


def absolute(name: str, path: PathName | None) -> str | None:
    """For a file that a call uses later, when the working directory may be another."""
    return None if path is None else str(Path(text_of(name, path)).absolute())


def given_or_new(seed: int | None) -> int:
    return secrets.randbits(48) if seed is None else seed
