"""An agent for PettingZoo's `connect_four_v3`. It needs PettingZoo 1.27 or later."""

import numpy as np
import pettingzoo

from fourfold import Engine, Position


def play(our_agent: str, seed: int = 0) -> float:
    """The reward from a game against random moves."""
    engine = Engine()
    env = pettingzoo.make("aec", "classic/connect_four-v3")
    env.reset(seed=seed)
    rng = np.random.default_rng(seed)
    while not any(env.terminations.values()):
        observation = env.observe(env.agent_selection)
        if env.agent_selection == our_agent:
            position = Position.from_array(observation["observation"], planes="last")
            env.step(engine.best_move(position, nodes=100_000))
        else:
            env.step(rng.choice(observation["action_mask"].nonzero()[0]))
    return float(env.rewards[our_agent])


if __name__ == "__main__":
    for name in ["player_0", "player_1"]:
        print(name, "reward:", play(name))
