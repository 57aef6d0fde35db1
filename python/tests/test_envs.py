import json
import multiprocessing
import pickle
import zlib
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import slotwise

KINDS: list[tuple[str, slotwise.Settings]] = [
    ("deeprm", {}),
    ("deeprm", {"network.type": "image"}),
    ("deeprm-paper", {}),
    ("steady", {}),
    ("machines", {}),
    ("machines", {"network.type": "scorer"}),
    ("hpc-log", {}),
    ("pipelines", {}),
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("config", "settings"), KINDS)
def test_gymnasium_finds_no_fault(config: str, settings: slotwise.Settings) -> None:
    check_env(gymnasium.make("Slotwise-v0", config=config, settings=settings).unwrapped)


def test_a_seed_gives_the_episode_that_java_played(pytestconfig: pytest.Config) -> None:
    if not (file := pytestconfig.getoption("--java-episodes")):
        pytest.skip("mvn verify gives --java-episodes")
    episodes = json.loads(Path(file).read_text())
    assert episodes
    for episode in episodes:
        env = slotwise.Env(episode["config"], episode["settings"])
        observation, info = env.reset(seed=episode["seed"])
        for step in episode["steps"]:
            assert zlib.crc32(observation.tobytes()) == step["observationCrc"]
            assert np.flatnonzero(info["action_mask"]).tolist() == step["allowed"]
            observation, reward, terminated, _, info = env.step(step["action"])
            assert (reward, terminated) == (step["reward"], step is episode["steps"][-1])


@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_behaves_as_gymnasiums_own_vector_of_envs(mode: AutoresetMode) -> None:
    shared: dict[str, Any] = {"settings": {"workload.steps": 12}, "max_episode_steps": 12}
    ours = gymnasium.make_vec("Slotwise-v0", 5, autoreset_mode=mode, **shared)
    theirs = gymnasium.make_vec("Slotwise-v0", 5, "sync", {"autoreset_mode": mode}, **shared)
    assert isinstance(ours, slotwise.VectorEnv)
    assert ours.metadata["autoreset_mode"] is mode
    assert ours.observation_space == theirs.observation_space
    assert data_equivalence(ours.reset(seed=3), theirs.reset(seed=3), exact=True)
    ours.action_space.seed(0)
    endings = np.zeros(2)
    for _ in range(60):
        actions = np.asarray(ours.action_space.sample()) % 3
        got, wanted = ours.step(actions), theirs.step(actions)
        ended = got[2] | got[3]
        for values in got[4].get("final_info", {}).values():
            values[~ended] = 0  # Gymnasium leaves open what an entry holds that is not present.
        assert data_equivalence(got, wanted, exact=True)
        assert (ours.action_masks() == got[4]["action_mask"]).all()
        endings += got[2].sum(), got[3].sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            with pytest.raises(ResetNeeded):
                ours.step(actions)
            first, other = (envs.reset(options={"reset_mask": ended})[0] for envs in (ours, theirs))
            assert (first == other).all()
    assert endings.all()


def test_what_a_step_returned_stays_as_it_was() -> None:
    single, vector = slotwise.Env(), slotwise.VectorEnv(num_envs=2)
    kept = [single.reset(seed=1), single.step(0), vector.reset(seed=1), vector.step([0, 0])]
    copies = pickle.loads(pickle.dumps(kept))
    for _ in range(10):
        single.step(1)
        vector.step([1, 1])
    assert data_equivalence(kept, copies, exact=True)


def test_environments_without_a_seed_differ() -> None:
    envs = slotwise.VectorEnv(num_envs=20)
    jobs = envs.reset()[1]["jobs"]
    assert len(set(jobs)) > 1
    assert (jobs != slotwise.VectorEnv(num_envs=20).reset()[1]["jobs"]).any()


def test_the_rewards_are_the_slowdowns_of_a_file_beside_the_program(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    slotwise.Env()  # Java starts before the folder changes.
    monkeypatch.chdir(tmp_path)
    jobs = "".join(f"{jobset},1,10,8,2\n{jobset},2,1,6,1\n" for jobset in range(10))
    Path("jobs.csv").write_text("jobset,arrival,duration,cpu,memory\n" + jobs)
    Path("mine.yaml").write_text("workload:\n  file: jobs.csv\n")
    for env in slotwise.Env("mine.yaml"), slotwise.Env(settings={"workload": {"file": "jobs.csv"}}):
        env.reset(seed=0)
        rewards = [env.step(0)[1:3] for _ in range(2)]
        assert sum(reward for reward, _ in rewards) == pytest.approx(-(1 + 10))
        assert rewards[-1][1]
        with pytest.raises(ResetNeeded):
            env.step(0)


@pytest.mark.parametrize("action", [11, -1, 2**40, 0.5, None, [0], True])
def test_a_bad_action_is_refused_and_changes_nothing(action: Any) -> None:
    env, untouched = slotwise.Env(), slotwise.Env()
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    untouched.reset(seed=1)
    with pytest.raises(slotwise.InputError, match="from 0 to 10|a whole number"):
        env.step(action)
    assert data_equivalence(env.step(0), untouched.step(0), exact=True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"config": "absent.yaml"}, "absent.yaml"),
        ({"settings": {"workload.lode": 1}}, "settings: unknown key workload.lode"),
        ({"settings": {"cluster.capacity": np.array([10, -1])}}, "cluster.capacity"),
        ({"settings": {"workload.dayTicks": 5}}, "would have no effect"),
        ({"num_envs": 10**7}, "from 1 to"),
        ({"max_episode_steps": 0}, "at least 1"),
    ],
)
def test_bad_input_gets_a_message_without_a_java_trace(arguments: Any, message: str) -> None:
    with pytest.raises(slotwise.InputError, match=message) as caught:
        slotwise.VectorEnv(**arguments)
    assert caught.value.__cause__ is None and caught.value.__suppress_context__


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_is_refused_instead_of_hanging() -> None:
    slotwise.Env()
    with (
        multiprocessing.get_context("fork").Pool(1) as pool,
        pytest.raises(RuntimeError, match="spawn"),
    ):
        pool.apply(slotwise.Env)
