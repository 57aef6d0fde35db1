import json
import re
import runpy
import signal
import sys
import threading
import time
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import slotwise
from slotwise._java import find_jar, java

ROOT = Path(__file__).resolve().parents[2]
SMALL: dict[str, object] = {"eval.jobsets": 20, "eval.baselines": ["sjf"]}


def shortest_first(rows: Any, mask: Any) -> Any:
    return np.where(mask, rows[:, 25] - rows[:, 27], -np.inf).argmax()


@pytest.fixture(autouse=True)
def hear_ctrl_c() -> None:
    """A shell's background jobs, and so their children, begin by ignoring it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def press_ctrl_c() -> None:
    """Waits until Java has heard it."""
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    for _ in range(6000):
        if not java("java.lang.Thread").currentThread().isInterrupted():
            time.sleep(0.01)


def test_an_agent_is_judged_beside_policies_and_rules() -> None:
    policies: dict[str, Any] = {"mine": shortest_first, "ours": "deeprm", "hold": "hold"}
    result = slotwise.evaluate("deeprm", policies, SMALL, report=True, schedule=True)
    assert json.loads(json.dumps(result)) == result
    assert {row["policy"] for row in result["results"]} == {"mine", "ours", "hold", "sjf"}
    assert {contest["policy"] for contest in result["contests"]} == {"mine", "ours"}
    assert all(
        contest["differenceLow"] < contest["differenceHigh"] for contest in result["contests"]
    )
    assert "mine" in result["text"] and "mine" in result["report"]
    assert result["schedule"].count("\nmine,") == result["results"][0]["jobs"]


@pytest.mark.parametrize(
    ("config", "settings"),
    [
        ("deeprm", SMALL | {"network.type": "image"}),
        ("deeprm", {"workload.steps": 300, "eval.jobsets": 2, "eval.baselines": "sjf"}),
        ("hpc-log", {"eval.baselines": "easy"}),
    ],
)
def test_an_agent_sees_in_the_test_what_it_saw_in_training(config: str, settings: Any) -> None:
    space = slotwise.Env(config, settings).observation_space

    class Watcher:
        episodes = 0
        last: Any = None

        def begin_episode(self) -> None:
            self.episodes += 1

        def __call__(self, observation: Any, mask: Any) -> int:
            self.last = observation
            return 0

    agent = Watcher()
    slotwise.evaluate(config, agent, settings)
    assert agent.last in space
    assert agent.episodes == settings.get("eval.jobsets", 1)


def test_an_agents_exception_comes_back_itself() -> None:
    failure = LookupError("mine")

    def failing(rows: Any, mask: Any) -> int:
        raise failure

    with pytest.raises(LookupError) as caught:
        slotwise.evaluate("deeprm", failing, SMALL)
    assert caught.value is failure and caught.traceback[-1].name == "failing"


@pytest.mark.parametrize("action", [11, -1, 1.5, None, (0, None)])
def test_an_agents_bad_action_is_named(action: Any) -> None:
    with pytest.raises(slotwise.InputError, match=re.escape(f"mine returned {action}, but")):
        slotwise.evaluate("deeprm", {"mine": lambda rows, mask: action}, SMALL)


def test_ctrl_c_stops_an_evaluation() -> None:
    calls = 0

    def interrupted(rows: Any, mask: Any) -> int:
        nonlocal calls
        calls += 1
        if calls == 1:
            press_ctrl_c()
        return 0

    with pytest.raises(KeyboardInterrupt):
        slotwise.evaluate("deeprm", interrupted, SMALL)
    assert calls == 1


def test_training_that_ctrl_c_stopped_goes_on_to_the_same_end(tmp_path: Path) -> None:
    settings = SMALL | {"train": {"iterations": 12, "validateEvery": 2, "validationJobs": 200}}
    settings["train.batchJobs"] = 200
    whole = slotwise.train("deeprm", tmp_path / "whole", settings)
    assert (whole["ending"], len(whole["history"])) == ("complete", 12)
    assert (tmp_path / "whole/report.html").is_file()

    def interrupt(progress: dict[str, Any]) -> None:
        if progress["iteration"] == 3:
            press_ctrl_c()

    with pytest.raises(KeyboardInterrupt):
        slotwise.train("deeprm", tmp_path / "broken", settings, on_progress=interrupt)
    assert not (tmp_path / "broken/summary.json").exists()
    resumed = slotwise.resume(tmp_path / "broken")
    assert resumed["history"][-1]["validationScore"] == whole["history"][-1]["validationScore"]
    with pytest.raises(slotwise.InputError, match="whole"):
        slotwise.train("deeprm", tmp_path / "whole", settings, start_from=resumed["policy"])


def test_a_missing_jar_gets_one_sentence(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("SLOTWISE_HOME", str(tmp_path))
    with pytest.raises(FileNotFoundError, match="^Set SLOTWISE_HOME"):
        find_jar()
    jar = tmp_path / "cli/target/slotwise.jar"
    jar.parent.mkdir(parents=True)
    jar.touch()
    assert find_jar() == jar


@pytest.mark.parametrize(
    ("command", "policy"), [("own_agent.py --generations 1", "linear"), ("ppo.py --steps 1", "ppo")]
)
def test_an_example_reaches_a_verdict(
    command: str, policy: str, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    monkeypatch.setattr(sys, "argv", [*command.split(), "--test-jobsets", "10"])
    runpy.run_path(str(ROOT / "examples" / sys.argv[0]), run_name="__main__")
    assert re.search(f"{policy} (beats|loses to)|between {policy} and", capsys.readouterr().out)


def test_the_manuals_programs_run(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    blocks = re.findall(r"(?s)```python\n(.*?)```", page)
    assert blocks
    Path("manual.py").write_text("".join(blocks), encoding="utf-8")
    runpy.run_path("manual.py")


def test_a_users_cost_and_features_come_through_the_settings(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    monkeypatch.chdir(ROOT / "examples")
    settings = {"objective": "SquaredWait.java", "network.features": Path("WaitSoFar.java")}
    env = slotwise.Env("deeprm", settings)
    assert env.reset(seed=1)[0].shape == (11, 32 + 2)
    rewards = [env.step(10)[1] for _ in range(30)]
    assert min(rewards) < 0 and all(reward.is_integer() for reward in rewards)
    result = slotwise.evaluate("deeprm", lambda rows, mask: rows[:, 33].argmax(), SMALL | settings)
    assert "squared wait" in result["verdict"][0]
