"""The Game: Face to Face, by Steffen Benndorf and Reinhard Staupe, as a Playmat plugin."""

from pathlib import Path

import playmat_configs
from playmat import GameSpec, hookimpl
from playmat_face_to_face.bots.evaluation import evaluate
from playmat_face_to_face.bots.greedy import Greedy
from playmat_face_to_face.display import display
from playmat_face_to_face.look import FaceToFaceLook
from playmat_face_to_face.notation import FaceToFaceNotation
from playmat_face_to_face.options import FaceToFaceOptions
from playmat_face_to_face.rules import FaceToFace
from playmat_face_to_face.terms import TERMS

PLAYMAT_API = 1


@hookimpl
def playmat_games() -> list[GameSpec]:
    spec = GameSpec(
        name="face-to-face",
        title="The Game: Face to Face",
        summary="Race a rival through your own deck, and help them to refill your hand",
        rules=FaceToFace,
        options=FaceToFaceOptions,
        notation=FaceToFaceNotation(),
        bots={"greedy": Greedy},
        display=display,
        look=FaceToFaceLook(),
        terms=TERMS,
        evaluate=evaluate,
        configs=Path(playmat_configs.__file__).with_name("face-to-face"),
        rules_page=Path(__file__).with_name("rules.md"),
        lower_is_better=True,
    )
    return [spec]
