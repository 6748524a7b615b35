"""The model file: one zip of a JSON manifest and .npy arrays. Nothing in it is ever executed."""

import dataclasses
import importlib
import io
import json
import math
import zipfile
import zlib
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from readability.arrays import Array
from readability.errors import ModelError
from readability.files import atomic_write

FORMAT = "readability-model"
FORMAT_VERSION = 1
MANIFEST = "manifest.json"
MAX_UNPACKED_BYTES = 4 * 2**30

# The only classes that a file can ask for. Their names here, and their fields, are the format.
KINDS = {
    "model": "readability.models.model.Model",
    "reading_load": "readability.features.reading_load.ReadingLoad",
    "grade_scale": "readability.models.grade_scale.GradeScale",
    "probe": "readability.models.provenance.Probe",
    "measures": "readability.features.shallow.Measures",
    "formula_scores": "readability.features.formulas.FormulaScores",
    "vocabulary": "readability.features.terms.Vocabulary",
    "class_models": "readability.features.perplexity.ClassModels",
    "text_vectors": "readability.features.embeddings.TextVectors",
    "scaled": "readability.features.scaling.Scaled",
    "examples": "readability.models.matrices.Examples",
    "linear": "readability.models.linear.Linear",
    "rbf_scores": "readability.models.svm.RbfScores",
    "neighbour_means": "readability.models.neighbours.NeighbourMeans",
    "with_curve": "readability.models.regression.WithCurve",
    "branches": "readability.models.tree.Branches",
    "highest_score": "readability.models.linear.HighestScore",
    "most_votes": "readability.models.linear.MostVotes",
    "largest_share": "readability.models.neighbours.LargestShare",
    "thresholds": "readability.models.linear.Thresholds",
    "estimate": "readability.models.linear.Estimate",
    "calibrated": "readability.models.calibration.Calibrated",
}
_KIND_OF = {path: kind for kind, path in KINDS.items()}


def save(model: object, path: str | PathLike[str]) -> None:
    arrays: list[Array] = []
    manifest = {"format": FORMAT, "version": FORMAT_VERSION, "content": _encode(model, arrays)}
    with atomic_write(Path(path)) as file, zipfile.ZipFile(file, "w") as archive:
        _store(archive, MANIFEST, json.dumps(manifest, ensure_ascii=False).encode())
        for number, array in enumerate(arrays):
            packed = io.BytesIO()
            np.save(packed, array, allow_pickle=False)
            _store(archive, f"{number}.npy", packed.getvalue())


def _store(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    # A bare ZipInfo has a fixed date, so the same model always gives the same bytes.
    archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=3)


def _encode(value: Any, arrays: list[Array]) -> Any:
    if isinstance(value, np.ndarray):
        arrays.append(value)
        return {"array": len(arrays) - 1}
    if dataclasses.is_dataclass(value):
        kind = _KIND_OF[f"{type(value).__module__}.{type(value).__qualname__}"]
        names = [field.name for field in dataclasses.fields(value)]
        return {"kind": kind, "fields": {n: _encode(getattr(value, n), arrays) for n in names}}
    if isinstance(value, dict):
        return {"fields": {name: _encode(item, arrays) for name, item in value.items()}}
    if isinstance(value, list | tuple):
        if all(type(item) is str for item in value):
            return {"strings": value}
        return [_encode(item, arrays) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def load(path: str | PathLike[str]) -> Any:
    """Open a model that `save` wrote. Whatever is saved whole has a `check` of its parts."""
    try:
        with zipfile.ZipFile(path) as archive:
            model = _decode(_read_manifest(archive, path)["content"], archive)
        model.check()
        return model
    except ModelError:
        raise
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise ModelError(f"{path} cannot be opened ({error.strerror}). Check its name.") from error
    except _DAMAGE as error:
        raise ModelError(
            f"{path} is damaged, or is not a readability model. Copy it again, or train it again."
        ) from error


_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(AttributeError, LookupError, TypeError, ValueError),
)


def _read_manifest(archive: zipfile.ZipFile, path: object) -> dict[str, Any]:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise ModelError(f"{path} unpacks to more than 4 GB, which no real model does.")
    manifest: dict[str, Any] = json.loads(archive.read(MANIFEST))
    if manifest["format"] != FORMAT:
        raise ValueError(manifest["format"])
    if manifest["version"] > FORMAT_VERSION:
        raise ModelError(
            f"{path} has model format {manifest['version']}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade readability-engine to open it."
        )
    return manifest


def _decode(value: Any, archive: zipfile.ZipFile) -> Any:
    if isinstance(value, list):
        return [_decode(item, archive) for item in value]
    if not isinstance(value, dict):
        return value
    if "strings" in value:
        return value["strings"]
    if "array" in value:
        return _read_array(archive.read(f"{value['array']}.npy"))
    fields = {name: _decode(item, archive) for name, item in value["fields"].items()}
    if "kind" not in value:
        return fields
    module, _, name = KINDS[value["kind"]].rpartition(".")
    return getattr(importlib.import_module(module), name)(**fields)


def _read_array(content: bytes) -> Array:
    file = io.BytesIO(content)
    np.lib.format.read_magic(file)
    shape, _, dtype = np.lib.format.read_array_header_1_0(file)
    # NumPy would set aside the memory that the header asks for before it missed the data.
    if math.prod(shape) * dtype.itemsize > len(content):
        raise ValueError("an array is shorter than its header says")
    array: Array = np.load(io.BytesIO(content), allow_pickle=False)
    return array
