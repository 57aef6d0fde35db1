"""Checks an exported policy against its test vectors.

    slotwise export hpc-log --out policy.onnx --vectors vectors.json
    python3 check_vectors.py policy.onnx vectors.json

Any model is run on the vectors' inputs. A revised log policy, such as hpc-log, is also
driven from the events alone, by log_policy.py.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from log_guard import Job
from log_policy import LogPolicy
from model import Model


def check_action(action: int, decision: dict[str, Any]) -> None:
    """Of two equal scores, rounding may favour either."""
    chances = decision["probabilities"]
    np.testing.assert_allclose(chances[action], chances[decision["action"]], atol=1e-4)


def check_model(model: Model, vectors: dict[str, Any]) -> None:
    for decision in vectors["decisions"]:
        outputs = model.run(decision["inputs"])
        np.testing.assert_allclose(outputs["probabilities"], decision["probabilities"], atol=1e-3)
        check_action(outputs["action"], decision)


def check_log_policy(model: Model, vectors: dict[str, Any]) -> None:
    policy = LogPolicy(model, vectors["setup"]["capacity"])
    jobs: list[Job] = []
    for decision in vectors["decisions"]:
        for event in decision["state"]["events"]:
            if event["event"] == "submit":
                labels = event["name"], (event["account"], event["partition"], event["qos"])
                jobs.append(Job(tuple(event["demand"]), event["timeLimit"], event["user"], *labels))
            report = {"submit": policy.submitted, "start": policy.started}
            report.get(event["event"], policy.finished)(event["time"], jobs[event["job"]])

        now, inputs = decision["state"]["now"], decision["inputs"]
        expected = [jobs[choice["job"]] if choice else None for choice in decision["choices"]]
        choices = policy.choices(now)
        np.testing.assert_equal(list(choices), expected, f"The shortlist at second {now}")
        for name, ours, theirs in zip(
            model.columns,
            np.transpose(model.table(list(choices.values()))),
            np.transpose(inputs["quantities"]),
            strict=True,
        ):
            np.testing.assert_allclose(ours, theirs, 1e-3, 1e-5, err_msg=f"{name} at second {now}")
        check_action(expected.index(policy.decide(now, inputs.get("draw", 0))), decision)


def main(model_file: str, vectors_file: str) -> None:
    model = Model(model_file)
    vectors = json.loads(Path(vectors_file).read_text(encoding="utf-8"))
    if vectors["weightsSha256"] != model.metadata["slotwise.weightsSha256"]:
        sys.exit(f"{vectors_file} holds the vectors of another policy than {model_file}.")
    check_model(model, vectors)
    print(f"The model takes all {len(vectors['decisions'])} actions of the vectors.")
    is_revised = json.loads(model.metadata["slotwise.layout"]).get("revised")
    if is_revised and "slotwise.extraInputs" not in model.metadata:
        check_log_policy(model, vectors)
        print("So does log_policy.py, from the events alone.")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
