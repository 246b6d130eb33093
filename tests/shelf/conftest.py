import json

import pytest


def _game(id, name, players, minutes, bgg, **status):
    copies = [{"uuid": f"copy-{id}", "bggCollId": 900 + id} | status] if status else []
    counts = dict(zip(("minPlayerCount", "maxPlayerCount"), players, strict=True))
    ids = {"id": id, "uuid": f"game-{id}", "name": name, "bggId": bgg}
    return ids | counts | {"maxPlayTime": minutes, "isBaseGame": 1, "copies": copies}


def _play(number, game, day, *scores):
    seats = [
        {"playerRefId": n, "score": str(score), "winner": score == max(scores)}
        for n, score in enumerate(scores, 1)
    ]
    when = {"playDate": f"{day} 20:00:00", "modificationDate": f"{day} 22:00:00"}
    return {"uuid": f"play-{number}", "gameRefId": game, "playerScores": seats} | when


@pytest.fixture
def backup():
    """Made up, in the layout of the app's backups."""
    league = {"tags": [{"tagRefId": 2}]}
    return {
        "userInfo": {"meRefId": 1, "exportDate": "2024-06-01 10:00:00"},
        "tags": [
            {"id": 1, "uuid": "tag-1", "name": "Quick", "type": "Personal"},
            {"id": 2, "uuid": "tag-2", "name": "League", "type": "Play"},
            {"id": 3, "uuid": "tag-3", "name": "Family", "type": "Player"},
        ],
        "players": [
            {"id": 1, "uuid": "ann", "name": "Ann"},
            {"id": 2, "uuid": "ben", "name": "Ben"},
            {"id": 3, "uuid": "cy", "name": "Cy"},
        ],
        "games": [
            _game(1, "Azul", (2, 4), 45, 230802, statusOwned=True),
            _game(2, "Coup", (2, 6), 15, 131357, statusOwned=True) | {"tags": [{"tagRefId": 1}]},
            _game(3, "Citadels", (2, 8), 60, 478, statusOwned=True),
            _game(4, "Coup: Reformation", (2, 10), 15, 148931, statusOwned=True)
            | {"isBaseGame": 0, "isExpansion": 1},
            _game(5, "Root", (2, 4), 90, 237182, statusWishlist=True),
            _game(6, "Jenga", (1, 8), 20, 2452, statusPrevOwned=True),
        ],
        "challenges": [
            {"uuid": "goal-1", "name": "Two by two", "type": 0, "value1": 2, "value2": 2}
            | {"startDate": "2024-01-01 01:00:00", "endDate": "2024-12-31 01:00:00"}
            | {"autoFill": True, "playerUuids": "ANN,BEN", "excludedPlayUuids": "PLAY-4"},
            {"uuid": "goal-2", "name": "Hours", "type": 77, "value1": 100},
        ],
        "plays": [
            _play(1, 1, "2024-01-05", 50, 40, 30) | league,
            _play(2, 1, "2024-02-02", 20, 60) | league,
            _play(3, 2, "2024-03-01", 1, 2),
            _play(4, 2, "2024-03-02", 2, 1),
        ],
    }


@pytest.fixture
def bring(cli, tmp_path):
    def bring(content, name="backup.json", *options, code=0):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return cli("import", tmp_path / name, *options, code=code)

    return bring
