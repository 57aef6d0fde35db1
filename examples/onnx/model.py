"""An exported Slotwise policy, as docs/export.md describes it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnxruntime

Row = Mapping[str, float]
"""Quantities by name. One that is left out is 0."""


class Model:
    """Runs one decision at a time."""

    def __init__(self, path: str) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # A decision is too small to share between threads.
        self._session = onnxruntime.InferenceSession(path, options)
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map
        self.columns: list[str] = json.loads(self.metadata.get("slotwise.quantities", "[]"))

    def run(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """Returns the outputs by name. Neither they nor the inputs have an axis for the batch."""
        feed = {
            given.name: np.array([inputs[given.name]], bool if given.name == "mask" else np.float32)
            for given in self._session.get_inputs()
        }
        names = [output.name for output in self._session.get_outputs()]
        return {
            name: batch[0]
            for name, batch in zip(names, self._session.run(names, feed), strict=True)
        }

    def table(self, rows: Sequence[Row]) -> list[list[float]]:
        """Puts named quantities in the order of the model's columns."""
        return [[row.get(column, 0) for column in self.columns] for row in rows]

    def ask(self, rows: Sequence[Row], draw: float = 0) -> dict[str, Any]:
        """Runs a model that takes quantities, with every row a legal choice."""
        return self.run({"quantities": self.table(rows), "mask": [True] * len(rows), "draw": draw})
