"""The words that people use in sheets. Case, accents and punctuation do not matter."""

import re

from istanbul.exchange.cells import word_set

# Each field's headings, the most telling first.
HEADINGS = {
    "id": "play id, played game id, match id, session id, play no, play number, game no, "
    "game number, game num, game nr, match no, match number, game id, id, play, match, session, "
    "no, nr, number, partie, partida, partita, spiel nr",
    "date": "date, play date, date played, played on, game date, date of play, datum, fecha, data, "
    "dato, tarih, päivämäärä, pvm, дата, تاریخ, 日付, 日期, 날짜, day, when, wann, played at, "
    "played, date time, datetime, timestamp, horodateur, zeitstempel, marca temporal",
    "time": "start time, started at, time of day, time started, start, time, uhrzeit, beginn",
    "end": "end time, ended at, finished at, finish time, time ended, time finished, end, ende",
    "title": "game name, game title, game, title, board game, game played, name of game, "
    "object name, bgg name, games, games played, spiel, spielname, brettspiel, titel, jeu, "
    "nom du jeu, titre, juego, título, spel, spil, spill, gioco, jogo, gra, tytuł, hra, peli, "
    "oyun, játék, игра, гра, بازی, ゲーム, ゲーム名, 游戏, 遊戲, 게임, what, was, "
    "what we played, what was played, which game",
    "title_id": "title id",
    "bgg_id": "bgg id, bgg game id, board game geek id, object id",
    "location": "location, venue, where, ort, wo, lieu, locatie, luogo, local, paikka, yer, 場所",
    "minutes": "minutes, length, duration, duration min, duration minutes, length min, "
    "length minutes, time min, time minutes, play time, game length, game time, time played, "
    "time taken, mins, hours, hrs, dauer, spieldauer, spielzeit, minuten, durée, duración, "
    "duração, durata, duur, speelduur, tid, czas, süre, длительность",
    "rounds": "rounds, turns, no turns, no rounds, generations, runden",
    "quantity": "quantity, qty, plays, times played, play count, no plays, no of plays, "
    "number of plays, num plays, total plays, count, times, anzahl, partien, parties, partidas, "
    "partite, aantal, antal",
    "comments": "comments, comment, notes, note, remarks, notizen, notiz, kommentar, kommentare, "
    "bemerkung, bemerkungen, anmerkungen, commentaire, commentaires, remarques, notas, "
    "comentarios, observações, observaciones, opmerkingen, notities, uwagi, notlar, комментарий, "
    "заметки, メモ, 备注",
    "variant": "variant, version, board, map, scenario, variante",
    "expansions": "expansions, expansion, expansions used, erweiterungen, erweiterung, extensions",
    "winner": "winner, winners, winner s, winning player, winner name, won by, who won, victor, "
    "champion, is winner, won, win, is win, result, "
    "outcome, win loss, win lose, won lost, w l, sieger, "
    "sieger in, gewinner, gewinner in, gewonnen, sieg, ergebnis, gagnant, gagnants, gagnante, "
    "vainqueur, victoire, résultat, ganador, ganadores, ganadora, ganador a, resultado, vencedor, "
    "vencedores, ganhador, winnaar, winnaars, uitslag, vincitore, vincitori, risultato, vinnare, "
    "vinder, vinner, zwycięzca, vítěz, voittaja, kazanan, győztes, победитель, переможець, "
    "результат, برنده, 勝者, 胜者, 赢家, 승자, 勝敗, 胜负, winning team, winning side, "
    "winning seat, i won, we won, winner id",
    "winning_score": "high score, top score",
    "losers": "loser, losers, losing team, other players, others, verlierer, perdant, perdedor",
    "opponents": "opponent, opponents, opponent s, against, played with, "
    "with, vs, versus, gegner, adversaire, rival",
    "players": "players, player names, player s, participants, who played, who, names, people, "
    "attendees, played by, line up, teams, party, "
    "mitspieler, teilnehmer, spieler innen, wer, joueurs, "
    "jugadores, jogadores, participantes, spelers, deelnemers, giocatori, partecipanti, "
    "spillere, deltagare, gracze, hráči, pelaajat, oyuncular, játékosok, игроки, участники, "
    "гравці, بازیکنان, 参加者",
    "player_count": "player count, num players, no players, no of players, number of players, "
    "n players, spieleranzahl, anzahl spieler, nombre de joueurs, nb joueurs, aantal spelers",
    "player": "player, player name, person, participant, member, name, spieler, spielername, "
    "joueur, nom, jugador, nombre, jogador, nome, speler, naam, giocatore, spelare, namn, spiller, "
    "navn, gracz, imię, hráč, pelaaja, oyuncu, játékos, игрок, имя, гравець, بازیکن, プレイヤー, "
    "名前, 玩家, 플레이어, player id",
    "score": "total points, total score, final score, total vp, total, score, scores, points, "
    "victory points, vp, vps, pts, player score, points scored, gesamtpunkte, gesamt, summe, "
    "punkte, siegpunkte, punktzahl, puntos, puntaje, puntuación, puntuaciones, pontos, "
    "pontuação, totaal, punten, totale, punti, punteggio, punteggi, poäng, poeng, point, "
    "punkty, pkt, wynik, body, pisteet, puan, pont, итого, очки, баллы, счёт, امتیاز, "
    "得点, 点数, 分数, 得分, 점수, final",
    "score_text": "score text",
    "place": "place, placement, placing, final place, final position, finishing position, finish, "
    "rank, game rank, ranking, position, pos, platz, platzierung, rang, classement, posición, "
    "puesto, lugar, posição, colocação, posizione, plaats, positie, placering, plats, miejsce, "
    "pořadí, sija, sıra, место, 順位, 名次, 순위",
    "part": "category, scoring category, kategorie, catégorie, categoría",
    "seat": "seat",
    "team": "team, équipe, equipo",
    "role": "role, faction, character, corporation, deck, commander, color, colour, farbe, "
    "fraktion, rolle, couleur",
    "started": "started, start player, starting player, first player, went first, start position, "
    "startspieler",
    "first_play": "first play, new, new player",
    "username": "username, bgg username",
    "anonymous": "anonymous",
    "npc": "npc",
    "status": "status",
    "incomplete": "incomplete",
    "counted": "counted",
    "ignored": "ignored",
    "rated": "rated",
    "unrated": "nowinstats, no win stats",
    "simulated": "simulated",
    "cooperative": "cooperative, coop, game type, type, game mode, mode",
    "lowest_wins": "lowest wins, low score wins, lowest score wins",
}
# Tried if no heading above fits. Most are the questions of a form.
PATTERNS = {
    "id": r"(parti[ea]|parti[dt]a|spiel|jeu|juego|jogo|spel) (id|no|nr|num|nummer|numero)$",
    "winning_score": r"(w|win|winning|winners?( s)?) ?(score|points|pts|vps?)$",
    "losing_score": r"(l|lose|losing|losers?( s)?) ?(score|points|pts|vps?)$",
    "own_score": r"(my|our) (score|points|pts|vps?)$",
    "their_score": r"(their|opp|opponents?( s)?) (score|points|pts|vps?)$",
    "winning_role": r"winning (deck|commander|faction|role|character|colou?r)$",
    "winner": r"who (won|(was|is|were) the winner)|(name of )?the winner|(game|overall) winner"
    r"|did (you|we|i) win",
    "player_count": r"how many (players|people)",
    "players": r"who (played|was (playing|there)|were the players)|(list|names) of (the )?players"
    r"|players? (list|present|involved)",
    "title": r"(what|which) (board )?game|what (did|was) .*play|name of the game",
    "date": r"when (did|was)",
    "minutes": r"how long",
    "location": r"where (did|was)",
    "comments": r"(any|other|additional|game) (comments|notes)|(comments|notes) ",
}

ROUND = word_set("round rnd hand deal turn hole frame runde manche ronda mano rodada ronde")
RESULT = word_set("result outcome ergebnis resultat resultado risultato uitslag результат")
FINAL = word_set("total final gesamt gesamtpunkte summe totaal totale итого")
STANDINGS = word_set("wins losses draws average avg played siege victorias victoires")
PLACE_OR_LOCATION = word_set("place lugar plaats plats miejsce место")
NAME = word_set("name nom nombre nome naam namn navn")
DATE_PARTS = {
    "year": word_set("year jahr annee ano anno jaar"),
    "month": word_set("month monat mois mes mese maand"),
    "day": word_set("day tag jour dia giorno dag"),
}
NOT_THE_DAY_OF_PLAY = (
    r"\b(last|first|acqui|purchas|bought|added|releas|publi[sc]|modified|joined|born|birth)"
)

SEAT = "player|p|j|seat|spieler|joueur|jugador|jogador|speler|giocatore|spelare|spiller|gracz|игрок"
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
SIDES = word_set(
    "white black red blue green yellow purple orange home away weiss schwarz rot blau grun gelb "
    "east south west north"
)
POSITIONS = "offen[sc]e|defen[sc]e|attack(er)?|defender|front|back|goalie|striker|partner"

# A column of numbers under one of these words is about the game, not a person.
NOT_A_NAME = ROUND | word_set(
    "age amount average avg bgg bonus category column complexity cost count cumulative day delta "
    "diff difference difficulty draws duration elo enjoyment expansion extra fun game games gap "
    "gens has high highest hours id index lead length level losses low lowest margin max mean min "
    "minutes month net no num number of owned percent played players plays price published rank "
    "rate rating ratio round rounds row running season setup solo spread stars streak sum teach "
    "ties time total turn turns unnamed week weekday weight winner winning wins year yearpublished "
    "minplayers maxplayers playingtime bewertung differenz durchschnitt jahr monat runde woche "
    "annee moyenne nota valoracion voto ocena"
)
NOT_A_SCORE = word_set(
    "id rating stars fun enjoyment weight complexity elo elo1 elo2 year age bewertung"
)
# Names under one of these words are not those of the table's seats.
NOT_A_SEAT = word_set(
    "by host hosted chose chooser picked picker owner teacher dealer scorer designer artist "
    "designers wonder deck commander"
)
NOT_THE_WINNER = NOT_A_SEAT | word_set(
    "first start starts starter starting went crib deal last loser longest largest most mvp new "
    "order"
)
# In a heading or a title, these show that a Win or a Loss is that of the whole table.
COOPERATIVE = (
    r"\b(co ?op\w*|everyone|we|difficulty|adversary|villain|epidemics|pandemic|spirit island"
    r"|hanabi|(gloom|frost)haven|arkham|marvel champions|the crew|the mind|sky team"
    r"|forbidden (island|desert)|aeon s end)\b"
)
LOWEST_WINS = re.compile(r"\blow(est)? ((score|total|points) )?wins", re.IGNORECASE)

GENERIC_SHEET = (
    r"(sheet|tabelle|feuil(le)?|hoja|blad|foglio|planilha|arkusz|лист|table|tab|s|season|q|"
    r"(form )?responses|data|raw( data)?|log|(game|play) log|plays|games|scores|results|"
    r"old|new|archive|copy.*|)[ \d]*"
)
