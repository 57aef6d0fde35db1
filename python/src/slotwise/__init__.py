"""Slotwise's simulators, training and evaluation, which run in Java inside this process."""

import gymnasium

from slotwise._config import Settings
from slotwise._envs import Env, VectorEnv
from slotwise._experiments import Agent, evaluate, resume, train
from slotwise._java import InputError

__all__ = ["Agent", "Env", "InputError", "Settings", "VectorEnv", "evaluate", "resume", "train"]

gymnasium.register(
    "Slotwise-v0", entry_point="slotwise:Env", vector_entry_point="slotwise:VectorEnv"
)
