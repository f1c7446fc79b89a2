"""The model file: a whole tree as JSON. docs/exports.md describes the format."""

from dtcore.export.saved.reading import load_model
from dtcore.export.saved.writing import FORMAT, VERSION, to_json
from dtcore.learners.saved import SavedModel

__all__ = ["FORMAT", "VERSION", "SavedModel", "load_model", "to_json"]
