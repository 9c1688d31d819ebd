"""``variant check`` finds each mistake in a rule, with its line and a remedy."""

import re
from pathlib import Path
from textwrap import dedent

import jsonschema
import pytest
import yaml

import playmat


def report(text, game="the-game"):
    Path("ours.yaml").write_text(text)
    return playmat.check_variant(game, variant="ours.yaml")


def one_rule(lines):
    return "rules:\n  - rule: Ours\n    " + lines.replace("|", "\n    ")


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("forbid: place|if: gapp > 3", 4, "did you mean gap?"),
        ("forbid: end|if: gap > 3", 4, "gap is a term of place"),
        ("forbid: place|if: gap = 3", 4, "write == to compare"),
        ("forbid: place|if: gap = 3 and card > 2", 4, "write == to compare"),
        ("forbid: place|if: row == up1", 4, 'as in "up1"'),
        ("forbid: place|if: any(h for h in hands)", 4, "table by seat"),
        ("forbid: place|if: min_play > 1", 4, "write options.min_play"),
        ("forbid: place|if: gap / 2", 4, "write //"),
        ("forbid: place|if: gap > 1.5", 4, "whole numbers"),
        ("forbid: place|if: card.__class__", 4, "no attribute of a card"),
        ("forbid: place|if: __import__('os')", 4, "unknown function"),
        ("forbid: place|if: draw[-1] > 50", 4, "hidden cards"),
        ("forbid: place|if: any(5 in hands[o] for o in others)", 4, "hidden cards"),
        ("forbid: place|while: gap > 1", 4, "did you mean if?"),
        ("forbid: place|if: [gap > 30, card > 90]", 4, "join conditions"),
        ("forbid: plase", 3, "did you mean place?"),
        ("forbit: place", 3, "did you mean forbid?"),
        ("forbid: place|when: end", 4, "both forbid and when"),
        ("forbid: place|after: 2 per sat", 4, "did you mean seat?"),
        ("allow: move", 3, "it can allow place, end"),
        ("set: {highest_card: 50}", 3, "cannot change in play"),
        ("set: {min_play: 0}", 3, "too low"),
        ("set: {talk: false}|while: 5 in hand", 4, "only what is public"),
        ("when: place", 2, "do is missing"),
        ("when: place|do: score += 1", 4, "add it to counters"),
        ("when: place|do: deal(draw, tops)", 4, "no zone"),
        ("when: place|do: put(card)", 4, "write put(CARD, TO)"),
        ("when: draw|do: put(event.card, box)", 4, "did you mean cards?"),
        ("when: start|do: [deal(draw, box, 5)]", 4, "use block style"),
        ("when: start|for: {n: max(1, 2)}|do: lose()", 4, "use block style"),
        ("when: start|for: {n: hands[1]}|do: lose()", 4, "quote"),
        ("move: pass", 3, "reads like one of the game's"),
        ("move: undo", 3, "word of the prompt"),
        ("move: give {card}", 3, "not among the names"),
        ("move: give|for: {c: hand}", 3, "add {c}"),
        ("move: give {c}|for: {c: hand}|reply: {by: 2, move: no, if: c > 5}", 5, "hidden card"),
        ("label: skull", 2, "cards is missing"),
        ("use: jokers", 3, "no installed plugin offers"),
        (f"forbid: place|if: {'-' * 100}1", 4, "deep at most"),
        (f"forbid: place|if: {'1 or ' * 300}1", 4, "characters at most"),
    ],
)
def test_a_mistake_in_a_rule(lines, line, words):
    [mistake] = report(one_rule(lines)).mistakes
    assert (words in mistake.message, mistake.place) == (True, ("ours.yaml", line)), mistake


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("phase == turn", 'write "turn"'),
        ("phase == group-attack", 'write "group-attack"'),
        ('phase == "trun"', "did you mean turn?"),
        ("any(i.valu for i in hand)", "did you mean value?"),
    ],
)
def test_a_mistake_in_a_word(condition, words):
    assert words in report(one_rule(f"forbid: end|if: {condition}"), "cursed").mistakes[0].message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rules: {rule: Ours}", "begin each rule with a dash"),
        ("rules: [{forbid: place}]", "rule is missing"),
        ("rules: [{rule: 'Up to {most}', forbid: end}]", "is no parameter"),
        ("rules: [{rule: Ours, forbid: place, if: max(1, 2)}]", "use block style"),
        ("parameters: {min_play: 3}", "this name is taken"),
        ("parameters: {in: 3}", "cannot use this name"),
        ("parameters: {share: 0.5}", "whole number"),
        ("counters: {lives: many}", "whole number"),
        ("seats: {1: {hand_size: 101}}", "too high"),
        ("seats: {9: {hand_size: 3}}", "there is no seat 9"),
        ("seats: {1: {talk: false}}", "for the whole table"),
        ("seats: {1: {hand_size: 1}}", "cannot place 2 cards from a hand of 1"),
        ("rules:\n" + "  - {rule: Ours, forbid: end}\n" * 201, "200 rules at most"),
    ],
)
def test_a_mistake_in_the_other_keys(text, words):
    [mistake] = report(text).mistakes
    assert words in mistake.message


def test_a_rule_that_fails_in_play_comes_with_a_script_that_shows_it(cli):
    [mistake] = report(one_rule("when: place|if: played[1] > 50|do: shuffle(draw)")).mistakes
    assert (mistake.place.line, mistake.code) == (2, "rule-failed")
    script = dedent(mistake.message.partition("\n")[2])
    run = cli("play", "--script", "-", "--log", "game.jsonl", stdin=script)
    assert (run.status, "'Ours' failed" in run.err) == (1, True)
    assert playmat.read_log("game.jsonl").moves == script.count("\n") - 4


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (one_rule("forbid: place|if: card > 99"), "had no effect"),
        (one_rule("label: odd|cards: [seventy, 500]"), "had no effect"),
        ("players: 2\noptions:\n  hand_size: {1: 8, 2: 6}", "seats: {1: {hand_size: VALUE}}"),
    ],
)
def test_a_warning_does_not_fail_the_check(cli, text, words):
    Path("ours.yaml").write_text(text)
    run = cli("variant", "check", "the-game", "ours.yaml")
    assert (run.status, words in run.err) == (0, True)


@pytest.mark.parametrize("game", ["the-game", "cursed", "dnup"])
def test_the_rules_in_a_new_file_work_once_uncommented(game):
    head, _, rules = playmat.new_variant(game, "ours").read_text().partition("# parameters:")
    text = head + "parameters:" + re.sub(r"(?m)^# ", "", rules)
    found = report(text, game)
    assert (found.mistakes, len(found.rules)) == ([], 2)
    jsonschema.validate(yaml.safe_load(text), playmat.variant_schema(game))


def test_the_schema_refuses_a_key_of_another_kind_of_rule():
    with pytest.raises(jsonschema.ValidationError):
        written = yaml.safe_load(one_rule("forbid: place|do: lose()"))
        jsonschema.validate(written, playmat.variant_schema("the-game"))


def test_terms_and_rules_are_listed(cli):
    [terms] = cli("rules", "dnup", "--terms", "--json").lines
    assert (terms["changeable"], list(terms["moves"]["take"]["terms"])) == (
        ["points[SEAT]"],
        ["owner", "size"],
    )
    assert "tops[ROW]" in cli("rules", "the-game", "--terms").out
    assert (
        "A turn has 5 cards at most"
        in cli("rules", "the-game", "--variant", "wild", "--set", "most=5").out
    )


def test_a_rule_that_takes_what_the_game_counts_on_is_named(examples):
    [mistake] = report(one_rule("when: start|do: put('2C', box)"), "hearts").mistakes
    assert "'Ours' failed: the game cannot go on" in mistake.message
