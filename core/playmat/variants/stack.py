"""Layers in the order in which they apply, and the options that they give for a player count."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path

from playmat.errors import InputError
from playmat.inputs import is_file
from playmat.kernel import GameSpec, Options
from playmat.variants.counts import ANY_COUNT, MOST_PLAYERS, read_counts
from playmat.variants.layers import Layer, file_layer
from playmat.variants.lookup import file_id, find_variant, standard_file
from playmat.variants.mistakes import Mistake, Place
from playmat.variants.nodes import Node
from playmat.variants.parameters import with_settings
from playmat.variants.settings import Setting, UnresolvedError, applied
from playmat.variants.validation import Option, validate

MOST_FILES = 50


class Stack:
    """``standard`` first, then each file once, after the files that it extends."""

    def __init__(self, spec: GameSpec) -> None:
        self.spec = spec
        self.layers: list[Layer] = []
        self.mistakes: list[Mistake] = []
        self.counts: Sequence[int] = ()
        self.parameters: dict[str, Option] = {}
        """Those that the layers have declared."""
        self.variants: list[str] = []
        """The names of the files that were asked for."""
        self._extended: dict[str, set[str]] = {}
        self._counts_place = Place("")
        self._files = {file_id(standard_file(spec))}
        self.add(file_layer(spec, standard_file(spec)))
        if not self.counts:
            message = "the player counts are missing; add a line such as players: 2-4"
            self.mistakes.append(Mistake(self.layers[0].place, "players", message))

    def add(self, layer: Layer) -> None:
        layer = with_settings(self.spec, layer, tuple(self.parameters.values()))
        for name, setting in layer.settings.items():
            if setting.option.model is not self.spec.options:
                self.parameters[name] = setting.option
        self.layers.append(layer)
        self.mistakes += layer.mistakes
        if layer.players:
            top = max(self.counts, default=MOST_PLAYERS)
            counts = {count for node in layer.players for count in read_counts(node.value, top)}
            self.counts, self._counts_place = sorted(counts), layer.players[0].place

    def add_variant(
        self,
        reference: str | PathLike[str],
        place: Place | None = None,
        include_chain: tuple[Path, ...] = (),
    ) -> None:
        """Add a file. ``include_chain`` led here through ``extends``, lastly at ``place``."""
        try:
            path = find_variant(self.spec, reference, include_chain[-1] if include_chain else None)
            if include_chain:
                self._extended.setdefault(file_id(include_chain[-1]), set()).add(file_id(path))
            elif file_id(path) != file_id(standard_file(self.spec)):
                self.variants.append(path.stem)
            if not self._is_new(path, include_chain):
                return
            layer = file_layer(self.spec, path)
        except InputError as error:
            if place is None:
                mistake = Mistake(Place(error.place), "", error.message)
            else:
                mistake = Mistake(place, "extends", str(error))
            self.mistakes.append(mistake._replace(code=error.code))
            return
        for parent in layer.extends[: MOST_FILES + 1]:
            self.add_variant(parent.value, parent.place, (*include_chain, path))
        self.add(layer)

    def lineage(self, layer: Layer) -> list[Layer]:
        """A layer, with ``standard`` and all the files that it extends."""
        files = [file_id(layer.path)] if layer.path else []
        for file in files:
            files += self._extended.get(file, set()).difference(files)
        extended = [each for each in self.layers if each.path and file_id(each.path) in files]
        return [self.layers[0], *extended, layer]

    def _is_new(self, path: Path, include_chain: tuple[Path, ...]) -> bool:
        if include_chain and not is_file(path):  # A pipe or a device could keep us waiting.
            message = f"there is no file {path}; give a name, or a path from this file's folder"
            raise InputError(message, code="bad-file")
        if file_id(path) in self._files:
            chain = [file_id(file) for file in include_chain]
            if file_id(path) in chain:
                names = [file.name for file in (*include_chain[chain.index(file_id(path)) :], path)]
                message = f"this makes a cycle, {' -> '.join(names)}; remove one of its links"
                raise InputError(message, code="bad-options")
            return False
        if len(self._files) > MOST_FILES:
            raise InputError(f"a game takes {MOST_FILES} variant files at most", code="too-large")
        self._files.add(file_id(path))
        return True

    def settings(self, name: str, players: int) -> list[Setting]:
        """The last setting that replaces an option's value, and the edits made to it since."""
        chain: list[Setting] = []
        for layer in reversed(self.layers):
            if setting := layer.settings.get(name):
                chain.insert(0, setting)
                if not setting.inherits(players):
                    break
        return chain

    def options(self, players: int) -> Options | list[Mistake]:
        """The options for a count, or the mistakes found besides ``self.mistakes``."""
        values: dict[str, Node] = {}
        found: list[Mistake] = []
        unknown = set()
        for name in self.spec.options.model_fields:
            try:
                if chain := self.settings(name, players):
                    values[name] = applied(chain, players)
            except UnresolvedError as error:
                found += map(self._relocate_gap, error.args)
                unknown.add(name)
        if unknown:  # With their standard values, conflicts between other options are still found.
            values = self.standard_values(players) | values
        options = validate(self.spec.options, values, self.layers[-1].place)
        if isinstance(options, list):
            found += [mistake for mistake in options if not unknown or mistake.key != "options"]
        else:
            found += self._conflicts(options, players, unknown)
            if not found and not unknown:
                return options
        return [mistake._replace(players=(players,)) for mistake in found]

    def standard_values(self, players: int) -> dict[str, Node]:
        """What ``standard`` gives each option, for the nearest count that it covers."""
        values, settings = {}, self.layers[0].settings
        for name in settings.keys() - self.parameters.keys():
            for count in sorted(ANY_COUNT, key=lambda count: (abs(count - players), count)):
                with suppress(UnresolvedError):
                    values[name] = settings[name].apply(None, count)
                    break
        return values

    def rule_places(self) -> list[Place]:
        """Where each house rule begins."""
        lists = [layer.rule_keys["rules"] for layer in self.layers if "rules" in layer.rule_keys]
        return [rule.place for rules in lists for rule in rules.value]

    def _conflicts(self, options: Options, players: int, unknown: set[str]) -> Iterator[Mistake]:
        """A conflict is reported at the option that was set last."""
        for names, message in options.conflicts(players):
            if unknown.isdisjoint(names):
                stated = (
                    Mistake(layer.settings[name].written.place, name, message)
                    for layer in reversed(self.layers[1:])
                    for name in names
                    if name in layer.settings
                )
                yield next(stated, Mistake(self._counts_place, "players", message))

    def _relocate_gap(self, mistake: Mistake) -> Mistake:
        """Report a gap in a table of ``standard`` at the file that allowed more players."""
        standard = self.layers[0].place.source
        if mistake.place.source != standard or self._counts_place.source == standard:
            return mistake
        message = "the table in standard has a gap: no row fits; set this option, or narrow players"
        return mistake._replace(place=self._counts_place, message=message)
