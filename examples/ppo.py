"""Trains Stable-Baselines3's PPO on the config deeprm, and tests it beside Slotwise's own policy."""

import argparse
import time
from typing import Any

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.vec_env import VecNormalize
from torch import nn

import slotwise

UNITS = 32


def with_mask(rows: NDArray[np.float32], mask: NDArray[np.bool_]) -> NDArray[np.float32]:
    """PPO knows nothing of masks, so the mask goes into the observation as its last column."""
    return np.concatenate((rows, mask[:, None]), axis=1)


def make_env() -> Any:
    env = slotwise.Env("deeprm")
    shape = with_mask(env.reset()[0], env.action_masks()).shape
    return gymnasium.wrappers.TransformObservation(
        env,
        lambda rows: with_mask(rows, env.action_masks()),
        gymnasium.spaces.Box(-np.inf, np.inf, shape),
    )


class RowNetworks(nn.Module):
    """Scores each action's row with one small network, as Slotwise's own policy does."""

    def __init__(self, actions: int, features: int) -> None:
        super().__init__()
        self.shape = (-1, actions, features + 1)
        self.latent_dim_pi, self.latent_dim_vf = actions, UNITS
        self.score = nn.Sequential(
            nn.Linear(features, UNITS),
            nn.ReLU(),
            nn.Linear(UNITS, UNITS),
            nn.ReLU(),
            nn.Linear(UNITS, 1),
        )
        self.describe = nn.Sequential(nn.Linear(features, UNITS), nn.ReLU())
        self.judge = nn.Sequential(nn.Linear(UNITS, UNITS), nn.ReLU())

    def forward(self, flat: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        return self.forward_actor(flat), self.forward_critic(flat)

    def forward_actor(self, flat: torch.Tensor) -> torch.Tensor:
        rows = flat.view(self.shape)
        return self.score(rows[..., :-1])[..., 0].masked_fill(rows[..., -1] == 0, -1e8)

    def forward_critic(self, flat: torch.Tensor) -> torch.Tensor:
        rows = flat.view(self.shape)
        mask = rows[..., -1:]
        return self.judge((self.describe(rows[..., :-1]) * mask).sum(1) / mask.sum(1))


class RowPolicy(ActorCriticPolicy):
    def _build_mlp_extractor(self) -> None:
        actions, columns = self.observation_space.shape
        self.mlp_extractor = RowNetworks(actions, columns - 1)

    def _build(self, lr_schedule: Any) -> None:
        super()._build(lr_schedule)
        self.action_net = nn.Identity()  # The rows' scores are the logits already.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--test-jobsets", default="auto")
    arguments = parser.parse_args()

    torch.set_num_threads(1)
    start = time.process_time()
    envs = VecNormalize(make_vec_env(make_env, n_envs=32), norm_obs=False, gamma=1)
    model = PPO(
        RowPolicy,
        envs,
        learning_rate=lambda remaining: 0.003 * remaining,
        n_steps=128,
        batch_size=512,
        n_epochs=4,
        gamma=1,
        ent_coef=0.01,
        policy_kwargs={"ortho_init": False},
        seed=1,
        device="cpu",
    ).learn(arguments.steps)
    print(
        f"PPO took {model.num_timesteps:,} steps in {time.process_time() - start:.0f} CPU seconds."
    )

    def ppo(rows: NDArray[np.float32], mask: NDArray[np.bool_]) -> int:
        return int(model.predict(with_mask(rows, mask), deterministic=True)[0])

    settings = {"eval.jobsets": arguments.test_jobsets}
    print(slotwise.evaluate("deeprm", [ppo, "deeprm"], settings)["text"])


if __name__ == "__main__":
    main()
