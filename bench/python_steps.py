"""Times the Python package: steps of 256 environments, and evaluate with a Python agent.

The yardstick for steps is Gymnasium's own NumPy vector of CartPole, in the same run. Time is the
whole process's CPU time, and includes picking a random allowed action and copying the observations.
"""

import statistics
import time
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import slotwise

ENVIRONMENTS, SECONDS, REPEATS, MOST_WARM_UPS = 256, 0.5, 5, 30
CONFIGS: dict[str, tuple[str, slotwise.Settings]] = {
    "deeprm, the scorer's rows": ("deeprm", {}),
    "deeprm, the paper's image": ("deeprm", {"network.type": "image"}),
    "steady": ("steady", {}),
    "machines": ("machines", {}),
    "hpc-log": ("hpc-log", {}),
    "pipelines": ("pipelines", {}),
}


def steps_per_second(envs: gymnasium.vector.VectorEnv[Any, Any, Any], actions: int) -> float:
    """Times once the JIT compiler is quiet. A step that only begins an episode is not counted."""
    noise = np.random.default_rng(0).integers(1, 2**15, (101, ENVIRONMENTS, actions), np.int16)
    _, info = envs.reset(seed=0)
    rates: list[float] = []
    calls, warm_ups = 0, 0
    while len(rates) < REPEATS:
        steps, start, own_start = 0, time.process_time(), time.thread_time()
        while (seconds := time.process_time() - start) < SECONDS:
            picks = (noise[calls % len(noise)] * info.get("action_mask", 1)).argmax(axis=1)
            _, _, terminated, _, info = envs.step(picks)
            steps += ENVIRONMENTS - int(np.count_nonzero(terminated))
            calls += 1
        if time.thread_time() - own_start < 0.9 * seconds and warm_ups < MOST_WARM_UPS:
            warm_ups += 1
        else:
            rates.append(steps / seconds)
    return statistics.median(rates)


def actions_per_step(settings: slotwise.Settings) -> float:
    """Forced actions count too. Each action of deeprm's simulator places a job or passes a tick."""
    env = slotwise.Env("deeprm", settings)
    env.action_space.seed(0)
    steps, actions = 0, 0
    for seed in range(300):
        terminated, info = False, env.reset(seed=seed)[1]
        while not terminated:
            _, _, terminated, _, info = env.step(env.action_space.sample(info["action_mask"]))
            steps += 1
        actions += info["jobs"] + info["time"]
    return actions / steps


def seconds_to_evaluate(policy: str | slotwise.Agent) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        slotwise.evaluate("deeprm", policy, {"eval.baselines": ["sjf"]})
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    yardstick = steps_per_second(gymnasium.make_vec("CartPole-v1", ENVIRONMENTS), 2)
    print(
        "| Environment | Observation | Steps a CPU second | Ratio to CartPole | Simulator actions |"
    )
    print("|---|---|--:|--:|--:|")
    print(f"| CartPole | 4 | {yardstick:,.0f} | 1 | |")
    for name, (config, settings) in CONFIGS.items():
        envs = slotwise.VectorEnv(config, settings, num_envs=ENVIRONMENTS)
        rate = steps_per_second(envs, envs.action_masks().shape[1])
        shape = " by ".join(map(str, envs.single_observation_space.shape or ()))
        actions = f"{rate * actions_per_step(settings):,.0f}" if config == "deeprm" else ""
        print(f"| {name} | {shape} | {rate:,.0f} | {rate / yardstick:.3f} | {actions} |")

    decisions = 0

    def first(observation: NDArray[np.float32], mask: NDArray[np.bool_]) -> int:
        nonlocal decisions
        decisions += 1
        return 0

    network, agent = seconds_to_evaluate("deeprm"), seconds_to_evaluate(first)
    print(
        f"\nevaluate takes {agent:.2f} CPU seconds with an agent that makes {decisions // 3:,}"
        f" decisions, which is {agent / network:.1f} times as long as with the pretrained policy."
    )


if __name__ == "__main__":
    main()
