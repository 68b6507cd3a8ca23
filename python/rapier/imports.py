"""Importing one self-contained module of a package without running the package's `__init__`."""

from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType


def package_folder(package: str) -> Path:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return Path(spec.origin).parent


def import_alone(package: str, module: str) -> ModuleType:
    spec = spec_from_file_location(f"{package}.{module}", package_folder(package) / f"{module}.py")
    assert spec and spec.loader
    loaded = module_from_spec(spec)
    spec.loader.exec_module(loaded)
    return loaded
