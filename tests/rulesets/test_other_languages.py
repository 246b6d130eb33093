"""German and Persian lines mean what their English twins mean."""

import pytest

from istanbul.engine import lines
from istanbul.engine.words import Words
from istanbul.rulesets.istanbul.board import german as board
from istanbul.rulesets.istanbul.dice import german as dice
from istanbul.rulesets.istanbul.lite import persian as lite
from istanbul.text import fold
from tabletop import Table

LAYOUT = (
    "layout mosque market bank workshop market bank jeweller caravanserai "
    "bank market workshop caravanserai market workshop caravanserai jeweller"
)
TWINS = {
    "dice": """
        Wurf rrrrl; Rubin Stoffe; Lira nehmen = roll rrrrl; ruby red; lira
        rrrrl rubin stoff rubin obst rubin schmuck = rrrrl rr ry rb
        rrrrl rubin GEWÜRZE rubin gewuerz = rrrrl rg rg
        wurf 3 stoffe 1 obst 1 Münze; Neuwurf obst zu Basarkarte = rrryl x y c
        rrgbl; neu würfeln gb rr; neuw l c = rrgbl x gb rr x l c
        rrgbl; Rubin kaufen gew Preis 5 = rrgbl rg price 5
        rygbl; Doppelt einlagern rb; einlagern Schmuck = rygbl drb sb
        rygbl dopp einl stoff obst; doppelt rb; ein b = rygbl dry drb sb
        rygbl; Kristall Stoff Obst; Joker stoff obst gewürz = rygbl kry jryg
        rrrgb moschee Extraaktion rrr = rrrgb m action rrr
        rrrgb Moscheeplättchen Extra-Würfel rygb = rrrgb m die rygb
        rrrgb moschee basarkarte 3 stoffe; moschee extrawuerfel rygb = rrrgb m card rrr m die rygb
        rrrgb m würf rygb; m kri rrr = rrrgb m die rygb m crystal rrr
        rrrgb m gel rrr; rubi gem = rrrgb m y rrr rm
        crrgb basar zahle 1 beliebige Ware erhalte 1 Rubin = crrgb b pay 1 any gain 1 ruby
        crrgb b nimm 2 Kristalle und 1 Obst andere 1 Obst = crrgb b gain 2 crystals 1 y others 1 y
        Basarkarte erhalte Rubin; würfeln rrgbl; passen = card gain ruby; rrgbl pass
        Plättchen extraaktion rrr, basarkarte ggg = tiles action rrr, card ggg
        adjust Rubine 2 Kristalle 3 Stoffe 1 gruen 2 = adjust rubies 2 crystals 3 red 1 green 2
    """,
    "lite": """
        3 بانک; همراه = 3 bank; leave
        ۳ بانك؛ استقرارِ همراه = 3 bank; leave
        3 استقرار‌همراه = 3 l
        3 همرا = 3 l
        3 دستيار = 3 l
        1 استخدام همراه = 1 hire
        1 مسجد استخدام‌همراه; همراه = 1 hire; leave
        1 است = 1 hire
        8 مبادله فلفل شیشه = 8 swap pepper glass
        8 کاروان‌سرا مبادله‌ی فلفل با شيشه = 8 swap pepper glass
        8 کاروان سرا مبادلهٔ پارچه زعفران = 8 swap cloth saffron
        8 فلفل را با شیشه مبادله = 8 swap pepper glass
        8 معاوضه فلفل با شیشه = 8 swap pepper glass
        7 خرید یاقوت = 7 ruby
        7 جواهر فروشي خريد ياقوت؛ همراه = 7 ruby; leave
        7 یاقوت خرید = 7 ruby
        2 فلفل و پارچه فروش = 2 sell pepper cloth
        2 فلفل خرید = 2 buy pepper
        2 -شیشه = 2 sell glass
        حرکت ۴ کارخانه تبدیل فلفل‌ها = 4 upgrade pepper
        برداشتن همراه 2; 5 عبور = lift 2; 5 pass
        adjust یاقوت 2 سکه 9 فلفل 1 همراه 3 = adjust rubies 2 lira 9 pepper 1 hand 3
    """,
    "board": """
        Teestube; Ansage 8; Wurf 26 = 9 8 26
        großer Markt 2 Schmuck und 1 Stoff = 10 bbr
        Polizeiwache Gewürzlager +Obst = 12 3 +y
        kleine Moschee rot; Schmuggler Schmuck -Obst 8; Gouverneur 5 = 14 r s b -y 8 g 5
        fünf Edelsteinhaendler zweimal = five 16 twice
        Aufbau lange Wege; Nachfrage großer Markt rgybb = layout long; demand large rgybb
        adjust Rubine 2 Gewürze 1 = adjust rubies 2 spice 1
    """,
}  # fmt: skip


@pytest.mark.parametrize(
    ("ruleset", "pair"),
    [(name, line.strip()) for name, text in TWINS.items() for line in text.strip().splitlines()],
)
def test_a_line_means_the_same_as_its_twin(ruleset, pair):
    replay = Table(ruleset, *[LAYOUT] * (ruleset == "lite")).replay
    foreign, english = (
        lines.parse(replay.rules, replay.state, text, replay.names) for text in pair.split(" = ")
    )
    assert foreign == english


def translated(glossary, text, names=()):
    glossary.translate(words := Words(text, 1, names))
    return " ".join(words.all)


@pytest.mark.parametrize("glossary", [dice.GLOSSARY, board.GLOSSARY, lite.GLOSSARY])
def test_each_translation_has_its_meaning_and_no_english_word_changes(glossary):
    for translation, meaning in glossary.translations():
        assert translated(glossary, translation) == fold(meaning), translation
    for word in filter(str.isascii, " ".join(glossary.meanings).split()):
        for end in range(1, len(word) + 1):
            assert translated(glossary, f"{word[:end]} ; ü") == f"{word[:end]} ; ü"


def test_a_player_may_be_called_like_a_word():
    assert translated(dice.GLOSSARY, "adjust rubin obst 2", ["Rubin"]) == "adjust rubin yellow 2"
