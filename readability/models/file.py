"""The model file: one zip of a JSON manifest, .npy arrays and ARPA text. Nothing in it is run."""

import dataclasses
import importlib
import io
import json
import math
import zipfile
import zlib
from os import PathLike
from pathlib import Path
from tokenize import TokenError
from typing import Any, TypeVar

import numpy as np

from readability.arrays import Array
from readability.errors import ModelError
from readability.files import atomic_write, check_packing, read_member
from readability.models.field_types import fits

FORMAT = "readability-model"
FORMAT_VERSION = 1
MANIFEST = "manifest.json"
_ARPA_START = "\\data\\\n"
MAX_UNPACKED_BYTES = 4_000_000_000
MAX_MANIFEST_BYTES = 200_000_000
"""JSON takes up to thirty times its size in memory."""

Kind = TypeVar("Kind")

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
    "parse_depths": "readability.features.syntax.ParseDepths",
    "rare_share": "readability.features.familiarity.RareShare",
    "surprisals": "readability.features.familiarity.Surprisals",
    "reuse": "readability.features.overlap.Reuse",
    "connective_counts": "readability.features.connectives.ConnectiveCounts",
    "latent_space": "readability.features.space.LatentSpace",
    "source_likeness": "readability.features.lsa.SourceLikeness",
    "proposition_shares": "readability.features.propositions.PropositionShares",
    "on_corrected": "readability.features.spelling.OnCorrected",
    "marker": "readability.models.marker.Marker",
    "item": "readability.inputs.items.Item",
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
    "question_model": "readability.answers.questions.model.QuestionModel",
    "text_input": "readability.answers.questions.model.TextInput",
    "skill_columns": "readability.answers.questions.model.SkillColumns",
    "effects": "readability.answers.questions.model.Effects",
    "skill": "readability.answers.questions.skills.Skill",
    "network": "readability.answers.questions.network.Network",
}
_KIND_OF = {path: kind for kind, path in KINDS.items()}


def save(model: object, path: str | PathLike[str]) -> None:
    members: list[Array | str] = []
    manifest = {"format": FORMAT, "version": FORMAT_VERSION, "content": _encode(model, members)}
    with atomic_write(Path(path)) as file, zipfile.ZipFile(file, "w") as archive:
        text = json.dumps(manifest, ensure_ascii=False)
        _store(archive, MANIFEST, text.encode(errors="surrogatepass"))
        for number, member in enumerate(members):
            if isinstance(member, str):
                _store(archive, f"{number}.arpa", member.encode())
                continue
            packed = io.BytesIO()
            np.save(packed, member, allow_pickle=False)
            _store(archive, f"{number}.npy", packed.getvalue())
        _check_size(archive, path)  # What could not be opened must not replace an old model.


def _check_size(archive: zipfile.ZipFile, path: object) -> None:
    for size, limit, what in (
        (sum(member.file_size for member in archive.infolist()), MAX_UNPACKED_BYTES, "data"),
        (archive.getinfo(MANIFEST).file_size, MAX_MANIFEST_BYTES, "words and settings"),
    ):
        if size > limit:
            raise ModelError(
                f"{path} unpacks to more than {limit // 1_000_000:,} MB of {what}, which is the "
                "limit for a model. Train one with fewer --terms."
            )


def _store(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    # A bare ZipInfo has a fixed date, so the same model always gives the same bytes.
    archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=3)


def _encode(value: Any, members: list[Array | str]) -> Any:
    if isinstance(value, np.ndarray):
        members.append(value)
        return {"array": len(members) - 1}
    if isinstance(value, str) and value.startswith(_ARPA_START):
        members.append(value)
        return {"arpa": len(members) - 1}
    if dataclasses.is_dataclass(value):
        kind = _KIND_OF[f"{type(value).__module__}.{type(value).__qualname__}"]
        names = [field.name for field in dataclasses.fields(value)]
        return {"kind": kind, "fields": {n: _encode(getattr(value, n), members) for n in names}}
    if isinstance(value, dict):
        return {"fields": {name: _encode(item, members) for name, item in value.items()}}
    if isinstance(value, list | tuple):
        if all(type(item) is str and not item.startswith(_ARPA_START) for item in value):
            return {"strings": value}
        return [_encode(item, members) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def load(path: str | PathLike[str]) -> Any:
    """Open a model that `save` wrote. Whatever is saved whole has a `check` of its parts."""
    try:
        with zipfile.ZipFile(path) as archive:
            model = _Decoder(archive, path).decode(_read_manifest(archive, path)["content"])
        with np.errstate(all="ignore"):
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


def load_kind(path: str | PathLike[str], kind: type[Kind]) -> Kind:
    """For a command that can use only one kind of model."""
    model = load(path)
    if not isinstance(model, kind):
        raise ModelError(
            f"{path} is a model of another kind. `questions predict` takes one from "
            "`questions train`; the other commands take one from `train`."
        )
    return model


_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, SyntaxError, TokenError),
    *(AttributeError, LookupError, TypeError, ValueError, ArithmeticError),
)


def is_model_file(path: str | PathLike[str]) -> bool:
    """Whether it has a model's manifest, of whatever version."""
    try:
        with zipfile.ZipFile(path) as archive:
            _read_manifest(archive, path)
    except ModelError:
        return True
    except _DAMAGE:
        return False
    return True


def _read_manifest(archive: zipfile.ZipFile, path: object) -> dict[str, Any]:
    check_packing(archive)
    _check_size(archive, path)
    manifest: dict[str, Any] = json.loads(read_member(archive, MANIFEST))
    if manifest["format"] != FORMAT:
        raise ValueError(manifest["format"])
    if manifest["version"] > FORMAT_VERSION:
        raise ModelError(
            f"{path} has model format {manifest['version']}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade readability-engine to open it."
        )
    return manifest


class _Decoder:
    def __init__(self, archive: zipfile.ZipFile, path: object) -> None:
        self._archive, self._path = archive, path
        self._unread = set(archive.namelist())

    def _read(self, name: str) -> bytes:
        self._unread.remove(name)  # Once only, so that the limit on size holds.
        return read_member(self._archive, name)

    def decode(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self.decode, value))
        if not isinstance(value, dict):
            return value
        if "strings" in value:
            return value["strings"]
        if "array" in value:
            return _read_array(self._read(f"{value['array']}.npy"))
        if "arpa" in value:
            return self._read(f"{value['arpa']}.arpa").decode()
        fields = {name: self.decode(item) for name, item in value["fields"].items()}
        return self._build(value["kind"], fields) if "kind" in value else fields

    def _build(self, kind: str, fields: dict[str, Any]) -> Any:
        if kind not in KINDS:
            raise ModelError(
                f"{self._path} has a part, {kind[:40]!r}, that this release does not know. "
                "Upgrade readability-engine to open it."
            )
        module, _, name = KINDS[kind].rpartition(".")
        made = getattr(importlib.import_module(module), name)
        annotations = {field.name: field.type for field in dataclasses.fields(made)}
        if not all(fits(item, annotations[name]) for name, item in fields.items()):
            raise TypeError(f"a field of {kind} has the wrong type")
        return made(**fields)


def _read_array(content: bytes) -> Array:
    file = io.BytesIO(content)
    np.lib.format.read_magic(file)
    shape, _, dtype = np.lib.format.read_array_header_1_0(file)
    # NumPy would set aside the memory that the header asks for before it missed the data.
    if math.prod(shape) * max(dtype.itemsize, 1) > len(content):
        raise ValueError("an array is shorter than its header says")
    array: Array = np.load(io.BytesIO(content), allow_pickle=False)
    return array
