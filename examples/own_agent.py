"""Learns a linear scheduler by the cross-entropy method, and tests it beside Slotwise's rules."""

import argparse

import numpy as np
from numpy.typing import NDArray

import slotwise

CANDIDATES, ELITE, JOBSETS = 32, 8, 16


def learn(config: str, generations: int) -> NDArray[np.float64]:
    """Returns a weight for each feature. The action whose row scores highest is taken."""
    envs = slotwise.VectorEnv(config, num_envs=CANDIDATES * JOBSETS)
    features = envs.reset()[0].shape[-1]
    random = np.random.default_rng(1)
    mean, spread = np.zeros(features), np.ones(features)
    for generation in range(generations):
        candidates = random.normal(mean, spread, (CANDIDATES, features))
        weights = candidates.repeat(JOBSETS, axis=0).astype(np.float32)
        # Equal seeds give every candidate the same jobs.
        seeds = [generation * JOBSETS + i % JOBSETS for i in range(envs.num_envs)]
        rows, _ = envs.reset(seed=seeds)
        costs, playing = np.zeros(envs.num_envs), np.ones(envs.num_envs, bool)
        while playing.any():
            scores = np.where(envs.action_masks(), np.einsum("eaf,ef->ea", rows, weights), -np.inf)
            rows, rewards, terminated, _, _ = envs.step(scores.argmax(axis=1))
            costs -= rewards * playing
            playing &= ~terminated
        elite = candidates[costs.reshape(CANDIDATES, JOBSETS).sum(axis=1).argsort()[:ELITE]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.1
    return mean


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--test-jobsets", default="auto")
    arguments = parser.parse_args()
    weights = learn("deeprm", arguments.generations)

    def linear(rows: NDArray[np.float32], mask: NDArray[np.bool_]) -> int:
        return int(np.where(mask, rows @ weights, -np.inf).argmax())

    print(slotwise.evaluate("deeprm", linear, {"eval.jobsets": arguments.test_jobsets})["text"])


if __name__ == "__main__":
    main()
