"""Gymnasium's two interfaces, over the buffers of Java's VectorEnv."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import gymnasium
import jpype
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, DTypeLike, NDArray

from slotwise._config import Settings, StrPath, load
from slotwise._java import InputError, in_python, interruptibly, java

Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]

_SEEDS = 2**63


def _shared(buffer: Any, dtype: DTypeLike) -> NDArray[Any]:
    """An array over the memory of a direct Java buffer."""
    return np.asarray(memoryview(buffer)).view(dtype)


def views(decisions: Any) -> tuple[Floats, Flags]:
    """The observations and masks of Java's Decisions, by environment."""
    return (
        _shared(decisions.observations(), np.float32).reshape(
            -1, decisions.rows(), decisions.columns()
        ),
        _shared(decisions.masks(), np.bool_).reshape(-1, decisions.actions()),
    )


class _Simulators:
    """What both interfaces share. Each step overwrites these arrays."""

    def __init__(
        self, config: StrPath, settings: Settings | None, count: int, step_limit: int | None
    ) -> None:
        sizes = [operator.index(size) for size in (count, step_limit) if size is not None]
        envs = interruptibly(
            lambda: java("slotwise.experiment.Gym").make(load(config, settings), *sizes)
        )
        self._envs = envs
        self._step = envs.step
        self._actions = _shared(envs.actions(), np.int64)
        self._is_seeded = np.zeros(count, np.bool_)
        self.observations, self.masks = views(envs.decisions())
        self.rewards = _shared(envs.rewards(), np.float64)
        self.terminated = _shared(envs.terminated(), np.bool_)
        self.truncated = _shared(envs.truncated(), np.bool_)
        self.info = {
            "action_mask": self.masks.view(np.int8),  # The type that Discrete.sample takes.
            "jobs": _shared(envs.jobs(), np.int64),
            "time": _shared(envs.times(), np.int64),
        }
        largest = float(np.finfo(np.float32).max)
        low, high = (0.0, 1.0) if envs.decisions().isShaded() else (-largest, largest)
        self.observation_space = Box(low, high, self.observations.shape[1:], np.float32)
        self.action_space: Discrete[np.int64] = Discrete(self.masks.shape[1])
        self.has_begun = False

    def reset(
        self, index: int, seed: int | None, random: Callable[[], np.random.Generator]
    ) -> None:
        if seed is None and not self._is_seeded[index]:
            seed = int(random().integers(_SEEDS))
        try:
            if seed is None:
                self._envs.nextEpisode(index)
            else:
                self._envs.reset(index, operator.index(seed) % _SEEDS)
        except jpype.JException as failure:
            raise in_python(failure) from None
        self._is_seeded[index] = True
        self.has_begun = bool(self._is_seeded.all())

    def step(self, actions: ArrayLike, shape: tuple[int, ...]) -> None:
        if not self.has_begun:
            raise ResetNeeded("Call reset before step.")
        given = np.asarray(actions)
        if given.shape != shape or given.dtype.kind not in "iu":
            wanted = f"{shape[0]} whole numbers" if shape else "a whole number"
            raise InputError(f"step takes {wanted}, but got {given.dtype} of shape {given.shape}.")
        self._actions[:] = given
        try:
            self._step()
        except jpype.JException as failure:
            raise in_python(failure) from None


class Env(gymnasium.Env[Floats, np.int64], EzPickle):
    """One simulator that plays the training jobs of a config.

    The observation is a matrix: DeepRM's image, or one row for each action. An action that the mask
    rules out counts as the last one that it allows. The rewards of an episode add up to minus the
    total cost of its jobs.
    """

    def __init__(
        self,
        config: StrPath = "deeprm",
        settings: Settings | None = None,
        render_mode: None = None,
    ) -> None:
        EzPickle.__init__(self, config, settings)
        self._simulators = _Simulators(config, settings, 1, None)
        self.observation_space = self._simulators.observation_space
        self.action_space = self._simulators.action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._simulators.reset(0, seed, lambda: self.np_random)
        return self._simulators.observations[0].copy(), self._info()

    def step(self, action: int | np.integer[Any]) -> tuple[Floats, float, bool, bool, Info]:
        now = self._simulators
        if now.terminated[0]:
            raise ResetNeeded("The episode has ended. Call reset before step.")
        now.step(action, ())
        observation = now.observations[0].copy()
        return observation, now.rewards.item(), now.terminated.item(), False, self._info()

    def action_masks(self) -> Flags:
        """True for each action that is allowed now."""
        return self._simulators.masks.flatten()

    def _info(self) -> Info:
        return {
            key: values[0].copy() if values.ndim > 1 else values.item()
            for key, values in self._simulators.info.items()
        }


class VectorEnv(gymnasium.vector.VectorEnv[Floats, ArrayLike, NDArray[Any]]):
    """Many simulators like Env, which one call into Java steps."""

    def __init__(
        self,
        config: StrPath = "deeprm",
        settings: Settings | None = None,
        *,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: None = None,
    ) -> None:
        self._mode = AutoresetMode(autoreset_mode)
        self._simulators = _Simulators(config, settings, num_envs, max_episode_steps)
        self.metadata = {"autoreset_mode": self._mode, "render_modes": []}
        self.num_envs = num_envs
        self.single_observation_space = self._simulators.observation_space
        self.single_action_space = self._simulators.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._all = np.ones(num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """One seed gives environment i that seed plus i. options["reset_mask"] picks some to reset."""
        if isinstance(seed, Sequence):
            seeds = list(seed)
        else:
            super().reset(seed=seed)
            seeds = [None if seed is None else seed + i for i in range(self.num_envs)]
        chosen = np.asarray((options or {}).get("reset_mask", self._all))
        if len(seeds) != self.num_envs or chosen.shape != (self.num_envs,):
            raise InputError(f"A list of seeds or a reset_mask needs {self.num_envs} entries.")
        for index in np.flatnonzero(chosen).tolist():
            self._simulators.reset(index, seeds[index], lambda: self.np_random)
        return self._simulators.observations.copy(), self._info(self._all)

    def step(self, actions: ArrayLike) -> tuple[Floats, NDArray[np.float64], Flags, Flags, Info]:
        now = self._simulators
        if self._mode is AutoresetMode.DISABLED and (now.terminated | now.truncated).any():
            raise ResetNeeded("An episode has ended. Call reset with its reset_mask before step.")
        now.step(actions, (self.num_envs,))
        rewards, terminated, truncated = (
            now.rewards.copy(),
            now.terminated.copy(),
            now.truncated.copy(),
        )
        final = (
            self._restart(terminated | truncated) if self._mode is AutoresetMode.SAME_STEP else {}
        )
        return (
            now.observations.copy(),
            rewards,
            terminated,
            truncated,
            self._info(self._all) | final,
        )

    def action_masks(self) -> Flags:
        """True for each action that is allowed now, by environment."""
        return self._simulators.masks.copy()

    def _info(self, present: Flags) -> Info:
        info = {}
        for key, values in self._simulators.info.items():
            info[key] = values.copy()
            info[f"_{key}"] = present.copy()
        return info

    def _restart(self, ended: Flags) -> Info:
        """Begins new episodes at once, and returns how the old ones ended."""
        if not ended.any():
            return {}
        last = np.full(self.num_envs, None)
        final = {"final_obs": last, "final_info": self._info(ended)}
        for index in np.flatnonzero(ended).tolist():
            last[index] = self._simulators.observations[index].copy()
            self._simulators.reset(index, None, lambda: self.np_random)
        return final | {f"_{key}": ended.copy() for key in final}
