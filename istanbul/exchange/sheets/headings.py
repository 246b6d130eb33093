"""What a column's heading says that it holds."""

import re
from collections.abc import Sequence
from functools import lru_cache

from istanbul.exchange import cells, days
from istanbul.exchange.plays import Hints

ROWS_ABOVE = 40

# Each field's headings, the most telling first.
_HEADINGS = {
    "id": "play id, match id, session id, play no, play number, game no, game number, game num, "
    "game nr, match no, match number, game id, id, play, match, session, no, nr, number, partie",
    "date": "date, play date, date played, played on, game date, date of play, datum, fecha, data, "
    "day, when, played at, played, date time, datetime, timestamp, تاریخ",
    "time": "start time, started at, time of day, time, uhrzeit",
    "title": "game name, game title, game, title, board game, boardgame, game played, "
    "what game did you play, which game, what game, "
    "name of game, object name, spiel, spielname, jeu, juego, spel, gioco, jogo, بازی",
    "title_id": "title id",
    "bgg_id": "bgg id, bggid, bgg game id, object id, objectid",
    "location": "location, venue, where, ort, lieu, lugar, locatie",
    "minutes": "minutes, length, duration, duration min, duration minutes, length min, "
    "length minutes, time min, time minutes, play time, playtime, game length, mins, dauer, duree",
    "rounds": "rounds, turns, no turns, no rounds, generations, runden",
    "quantity": "quantity, qty, plays, times played, play count, no plays, no of plays, "
    "number of plays, num plays, count, times, anzahl",
    "comments": "comments, comment, notes, note, remarks, notizen, kommentar, bemerkung",
    "variant": "variant, version, board, map, scenario, variante",
    "expansions": "expansions, expansion, erweiterungen",
    "winner": "winner, winners, winner s, winning player, winner name, won by, who won, victor, "
    "is winner, won, win, is win, result, outcome, win loss, w l, sieger, gewinner, gewonnen, "
    "gagnant, vainqueur, ganador, winnaar, vincitore, winning team, برنده",
    "winning_role": "winning deck, winning faction, winning role, winning character, winning color",
    "winning_score": "winning score, winner score, winner s score",
    "losing_score": "losing score, loser score, loser s score",
    "losers": "loser, losers, opponent, opponents, other players",
    "players": "players, player names, player s, participants, who played, who, names, mitspieler, "
    "joueurs, jugadores, spelers, giocatori, بازیکنان",
    "player_count": "player count, num players, no players, no of players, number of players",
    "player": "player, player name, person, participant, name, spieler, joueur, jugador, speler, "
    "giocatore, بازیکن",
    "score": "total points, total score, final score, total vp, total, score, scores, points, "
    "victory points, vp, vps, pts, player score, gesamt, punkte, puntos, punten, punti, امتیاز",
    "score_text": "score text",
    "place": "place, placement, final place, finish, rank, ranking, position, pos, platz, rang",
    "seat": "seat",
    "team": "team",
    "role": "role, faction, character, corporation, deck, commander, color, colour, farbe",
    "started": "started, start player, starting player, first player, went first, start position, "
    "startposition",
    "first_play": "first play, new, new player",
    "username": "username, bgg username, user name",
    "anonymous": "anonymous",
    "npc": "npc",
    "status": "status",
    "incomplete": "incomplete",
    "counted": "counted",
    "ignored": "ignored",
    "rated": "rated",
    "unrated": "nowinstats, no win stats",
    "simulated": "simulated",
    "cooperative": "cooperative, coop, co op",
    "lowest_wins": "lowest wins, low score wins, lowest score wins",
}
FIELDS = (*_HEADINGS, "people", "ignore")
_MEANINGS = {
    heading: (field, rank)
    for field, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}
SEAT_FIELDS = (
    *("player", "score", "winner", "place", "team", "role", "started", "first_play", "username"),
)
_SEAT = r"(?:player|p|seat|spieler|joueur|jugador|speler) ?(?P<seat>\d{1,3}|(?<= )[a-h]\b)"
_NUMBERED = [
    re.compile(rf"{_SEAT}(?: s\b)? ?(?P<what>.*)"),
    re.compile(rf"(?P<what>.+?) {_SEAT}"),
    re.compile(r"(?P<what>\D+?) ?(?P<seat>\d{1,2})"),
]
_PLACES = ("1st first", "2nd second", "3rd third", "4th fourth", "5th fifth", "6th sixth")
# A column of numbers under one of these words is about the game, not a person.
_NOT_A_NAME = cells.word_set(
    "age amount average avg bgg category column complexity cost count day diff difference "
    "difficulty duration elo extra fun game games has high highest hours id index length level "
    "low lowest margin max mean min minutes month no num number of owned percent players plays "
    "price published rank rating round rounds row season sum time total turn turns unnamed week "
    "weekday weight winner winning year yearpublished minplayers maxplayers playingtime"
)


@lru_cache(maxsize=4096)
def words(heading: str) -> str:
    """The heading as plain words: 'gameNum', 'Game #' and 'game_num' have the same shape."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:100]).replace("#", " no ")
    return " ".join(re.findall(r"[^\W_]+", cells.plain(spaced)))


def meaning(heading: str) -> tuple[str, int] | None:
    """The field, and how far down its list the heading is. A unit in brackets is ignored."""
    for text in (words(heading), words(re.sub(r"[(\[].*", "", heading[:100]))):
        if found := _MEANINGS.get(text) or _JOINED.get(text.replace(" ", "")):
            return found
    return None


_JOINED = {heading.replace(" ", ""): found for heading, found in _MEANINGS.items()}


def numbered(heading: str) -> tuple[int, str] | None:
    """The seat and its field, for 'Player 2', 'P2 score' or 'Deck 2'."""
    for pattern in _NUMBERED:
        if match := pattern.fullmatch(words(heading)):
            number = match["seat"]
            field, _ = meaning(match["what"] or "player") or ("", 0)
            if field in SEAT_FIELDS:
                return int(number) if number.isdigit() else ord(number) - ord("a") + 1, field
    return None


def placed(heading: str) -> int | None:
    """The place, for '1st' or 'Second place'."""
    word = words(heading).removesuffix(" place")
    return next((n for n, names in enumerate(_PLACES, 1) if word in names.split()), None)


def personal(heading: str) -> tuple[str, str] | None:
    """The person and the field, for 'Ann', 'Ann_won' or 'Score Ann'."""
    name, field = heading.strip(), "score"
    last = re.fullmatch(r"(.+?)(?:['’]s)?[ _:(-]+(\w+)\)?", name[:100])
    first = re.fullmatch(r"([^\W_]+)[ _:(-]+(.+?)\)?", name[:100])
    for who, what in filter(None, (last and last.groups(), first and first.groups()[::-1])):
        found = "played" if words(what) == "played" else (meaning(what) or ("", 0))[0]
        if found in ("played", "score", "winner", "place", "team", "role"):
            name, field = who, found
            break
    parts = words(name).split()
    is_name = 0 < len(parts) <= 3 and not parts[0].isdigit() and _NOT_A_NAME.isdisjoint(parts)
    return (name, field) if is_name or name == "Max" else None


def likeness(row: Sequence[str], hints: Hints) -> int:
    """How much the row looks like the header."""
    row = [cell for cell in row[:200] if cell.strip()]
    if any(days.is_date(cell) for cell in row):
        return 0
    named = {words(name) for names in hints.columns.values() for name in names}
    fields = {found[0] for cell in row if (found := meaning(cell))}
    seats = set(filter(None, map(numbered, row)))
    known = 2 * len(fields) + min(len(seats), 3) + 2 * sum(words(cell) in named for cell in row)
    # A title above the table, such as 'Scores', is one cell.
    return known and known + (len(row) > 1)
