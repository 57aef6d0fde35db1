"""Training and evaluation, with their results as plain data."""

import json
import logging
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, SupportsIndex, TypeAlias

import jpype

from slotwise._config import Settings, StrPath, java_path, load, name_or_path
from slotwise._envs import Flags, Floats, views
from slotwise._java import InputError, interruptibly, java

Agent: TypeAlias = Callable[[Floats, Flags], SupportsIndex]
"""Takes an observation and an action mask, as Env gives them, and returns an action."""

Data: TypeAlias = dict[str, Any]
Policy: TypeAlias = StrPath | Agent
Device: TypeAlias = Literal["auto", "cpu", "cuda"]


def _data(fields: Any) -> Data:
    data: Data = json.loads(str(java("slotwise.experiment.result.Json").text(fields)))
    return data


def _table(result: Any) -> str:
    return str(java("slotwise.report.Format").TABLE.render(result.findings().summary()))


def _java_agent(name: str, agent: Agent) -> Any:
    shared: list[Any] = []

    def act(decision: Any) -> int:
        if not shared:
            shared.extend(batch[0] for batch in views(decision))
        action = agent(shared[0].copy(), shared[1].copy())
        try:
            return operator.index(action)
        except TypeError:
            raise InputError(
                f"{name} returned {action!r}, but an action is a whole number."
            ) from None

    methods = {"act": act, "beginEpisode": getattr(agent, "begin_episode", lambda: None)}
    return jpype.JProxy(java("slotwise.experiment.gym.Agent"), dict=methods)


def _add(evaluation: Any, name: str | None, policy: Policy) -> None:
    if callable(policy):
        name = name or getattr(policy, "__name__", type(policy).__name__)
        evaluation.agent(name, _java_agent(str(name), policy))
    elif name is None or name == policy:
        evaluation.policy(name_or_path(policy))
    else:
        evaluation.policy(name, java("slotwise.experiment.Policies").read(name_or_path(policy)))


def evaluate(
    config: StrPath,
    policies: Policy | Iterable[Policy] | Mapping[str, Policy] = (),
    settings: Settings | None = None,
    *,
    workload: StrPath | None = None,
    optimum_seconds: float | None = None,
    report: bool = False,
    schedule: bool = False,
    threads: int | None = None,
) -> Data:
    """Compares policies with the config's baselines on its test jobs, as `slotwise eval` does.

    A policy is an Agent, or whatever --policy takes. A mapping gives names to agents and to trained
    policies. The result is what --format json prints, with the table under "text". On request, it
    has the HTML page under "report" and the CSV text under "schedule".
    """
    if isinstance(policies, (str, os.PathLike)) or callable(policies):
        policies = [policies]
    named = policies.items() if isinstance(policies, Mapping) else [(None, p) for p in policies]

    def run() -> Data:
        evaluation = java("slotwise.experiment.Evaluation").of(load(config, settings))
        evaluation.onMessage(lambda message: logging.getLogger("slotwise").warning(str(message)))
        for name, policy in named:
            _add(evaluation, name, policy)
        if workload is not None:
            evaluation.workload(java_path(workload))
        if optimum_seconds is not None:
            evaluation.withOptimum(optimum_seconds)
        if threads is not None:
            evaluation.threads(threads)
        if report:
            evaluation.withCharts()
        rows = java("java.io.StringWriter")()
        if schedule:
            evaluation.onScheduleRows(java("slotwise.report.Csv")(rows))
        result = evaluation.run()
        data = _data(result.findings().summary().data()) | {"text": _table(result)}
        if report:
            page = java("slotwise.report.evaluation.EvaluationReport")(result).page(
                os.path.basename(config), os.path.basename(workload or "the config's")
            )
            data["report"] = str(page.text())
        if schedule:
            data["schedule"] = str(rows)
        return data

    return interruptibly(run)


def _java_listener(on_progress: Callable[[Data], object]) -> Any:
    listener = java("slotwise.experiment.TrainingListener")
    data_of = java("slotwise.experiment.TrainingResult").dataOf
    # JPype cannot call a default method that takes arguments.
    methods = {str(method.getName()): lambda *_: None for method in listener.class_.getMethods()}
    hear = {"onProgress": lambda progress: on_progress(_data(data_of(progress)))}
    return jpype.JProxy(listener, dict=methods | hear)


def _training(
    start: Callable[[Any], Any],
    on_progress: Callable[[Data], object] | None,
    time_limit: float | None,
    device: Device,
    threads: int | None,
) -> Data:
    if device not in ("auto", "cpu", "cuda"):
        raise InputError(f"device is {device!r}, but must be 'auto', 'cpu' or 'cuda'.")

    def run() -> Data:
        training = java("slotwise.experiment.Training")()
        training.device(java("slotwise.train.DeviceChoice$Request").valueOf(device.upper()))
        if on_progress is not None:
            training.listener(_java_listener(on_progress))
        if time_limit is not None:
            training.timeLimitSeconds(time_limit)
        if threads is not None:
            training.threads(threads)
        result = start(training)
        report = result.folder().resolve(java("slotwise.train.run.RunFolder").REPORT)
        java("slotwise.report.evaluation.TrainingReport").page(result).write(report)
        return _data(result.data()) | {"text": _table(result.test())}

    return interruptibly(run)


def train(
    config: StrPath,
    out: StrPath,
    settings: Settings | None = None,
    *,
    start_from: StrPath | None = None,
    on_progress: Callable[[Data], object] | None = None,
    time_limit: float | None = None,
    device: Device = "auto",
    threads: int | None = None,
) -> Data:
    """Trains Slotwise's own policy in the run folder `out`, and tests it, as `slotwise train` does.

    The result has the policy's file under "policy", each iteration's figures under "history", and
    the test under "test".
    """

    def start(training: Any) -> Any:
        if start_from is None:
            return training.start(load(config, settings), java_path(out))
        first = java("slotwise.experiment.Policies").read(name_or_path(start_from))
        return training.fineTune(first, load(config, settings), java_path(out))

    return _training(start, on_progress, time_limit, device, threads)


def resume(
    folder: StrPath,
    *,
    on_progress: Callable[[Data], object] | None = None,
    time_limit: float | None = None,
    device: Device = "auto",
    threads: int | None = None,
) -> Data:
    """Goes on with a run that was paused or interrupted, and returns what `train` would have."""
    return _training(
        lambda training: training.resume(java_path(folder)),
        on_progress,
        time_limit,
        device,
        threads,
    )
