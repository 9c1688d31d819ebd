"""The examples on the page about reinforcement learning."""

import re
import runpy
import sys
from types import SimpleNamespace

import playmat


def test_the_pages_programs_run(root, capsys):
    page = (root / "docs" / "learning.md").read_text(encoding="utf-8")
    for code in re.findall(r"(?ms)^```python\n(.*?)^```", page):
        exec(code, {})
        assert capsys.readouterr().out


class FirstAllowed:
    """Stands for MaskablePPO, which would bring PyTorch into the tests."""

    @classmethod
    def load(cls, path):
        return cls()

    def predict(self, observation, action_masks, deterministic):
        return action_masks.argmax(), None


def test_the_training_example_steps_and_its_bot_takes_a_seat(root, monkeypatch):
    monkeypatch.setitem(sys.modules, "sb3_contrib", SimpleNamespace(MaskablePPO=FirstAllowed))
    folder = root / "docs" / "examples" / "learning"
    learner = runpy.run_path(folder / "train.py")["AgainstRandom"]("face-to-face")
    seen, ended = learner.reset(seed=1)[0], False
    while not ended:
        assert learner.observation_space.contains(seen)
        seen, reward, ended, *_ = learner.step(learner.action_masks().argmax())
    assert reward in (-1, 1)
    game = playmat.new_game("face-to-face", seed=1)
    assert playmat.run(game, [f"{folder / 'my_bot.py'}:MyBot", "random"]).decided
