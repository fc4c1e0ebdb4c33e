"""An agent for Kaggle's ConnectX, on any board and with any `inarow` that fourfold supports.

`pack_kaggle.py` makes a submission of it.
"""

from collections.abc import Mapping
from typing import Any

from fourfold import Engine, Position, Rules

engine = Engine()


# Given the path of this file, Kaggle takes the last function in it for the agent.
def agent(observation: Mapping[str, Any], configuration: Mapping[str, int]) -> int:
    rules = Rules(configuration["columns"], configuration["rows"], configuration["inarow"])
    return engine.best_move(Position.from_array(observation["board"], rules), nodes=100_000)


if __name__ == "__main__":
    from kaggle_environments import make

    for settings in [{}, {"columns": 9, "rows": 7, "inarow": 5}]:
        env = make("connectx", settings, debug=True)
        ours, _ = env.run([agent, "random"])[-1]
        print(f"{env.render(mode='ansi')}reward: {ours.reward}")
