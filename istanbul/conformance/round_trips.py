"""Checks that a game comes back the same: from its notation, its log, its text, another process."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from hashlib import blake2b

import msgspec

from istanbul.conformance.trials import Subject, check, games, lines_of, require, tables, trying
from istanbul.engine import lines
from istanbul.engine.protocol import AnyRuleset
from istanbul.errors import IstanbulError
from istanbul.exchange.gametext import reading, writing
from istanbul.exchange.plays import Hints
from istanbul.game.replay import Replay
from istanbul.log.scan import scan

_HASH_SEEDS = ("1", "2")


@check
def notation_round_trips(rules: AnyRuleset) -> None:
    for replay, line, where in lines_of(rules):
        text = replay.notation(line)
        try:
            again: object = lines.parse(rules, line.before, text, replay.names, line.move.seat)
        except IstanbulError as error:
            again = f"a mistake: {error}"
        require(again == line.move, f"{where} is printed as '{text}', which reads as {again}")


@check
def encoding_round_trips(rules: AnyRuleset) -> None:
    for draft in games(rules):
        _require_same(draft.replay, _replay_of(draft.encode()), "a log")


@check
def text_round_trips(rules: AnyRuleset) -> None:
    """A game that is exported as text is imported with the same options, lines and result."""
    for table in tables(rules):
        replay = table[0].replay
        try:
            (again,) = reading.read(writing.text_of(replay), Hints()).drafts
        except IstanbulError as error:
            raise AssertionError(f"the text of a game cannot be imported: {error}") from None
        _require_same(replay, again.replay, "the text format")


def _replay_of(log: bytes) -> Replay:
    return Replay.of(scan(log, "the log").records)


def _require_same(replay: Replay, again: Replay, through: str) -> None:
    moves = [[line.move for line in each.lines] for each in (replay, again)]
    require(moves[0] == moves[1], f"the events change on their way through {through}")
    require(again.state == replay.state, f"the state changes on its way through {through}")


def hash_seeds_change_nothing(name: Subject, *more: Subject) -> None:
    """The same games and states in another process, under `python -O` too.

    One pair of processes serves all the rulesets given. They get each ruleset as any reader of a
    log would, so it must be installed or be carried in the log.
    """
    logs, digests = [], []
    for subject in (name, *more):
        with trying(subject) as rules:
            logs.append(games(rules)[0].encode().decode())
            digests.append((rules.title, _digest(rules)))
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(partial(_digests_elsewhere, logs), _HASH_SEEDS))
    for seed, others in zip(_HASH_SEEDS, answers, strict=True):
        for (title, digest), other in zip(digests, others, strict=True):
            require(other == digest, f"PYTHONHASHSEED={seed} gives {title} other states")


def _digest(rules: AnyRuleset) -> str:
    states = [line.after for _, line, _ in lines_of(rules)]
    return blake2b(msgspec.json.encode(states, enc_hook=repr)).hexdigest()


def _digests_elsewhere(logs: list[str], seed: str) -> list[str]:
    done = subprocess.run(
        [sys.executable, "-O", "-c", f"import {__name__} as module; module._print_digests()"],
        input=msgspec.json.encode(logs),
        env=os.environ | {"PYTHONHASHSEED": seed},
        capture_output=True,
    )
    complaint = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    require(not done.returncode, f"another process cannot play the game: {complaint}")
    return done.stdout.decode().split()


def _print_digests() -> None:
    for log in msgspec.json.decode(sys.stdin.buffer.read(), type=list[str]):
        with trying(_replay_of(log.encode()).rules) as rules:
            print(_digest(rules))
