"""The colours and headings that the Istanbul games share."""

from istanbul.rulesets import Look, Tone

TONES: dict[str, Tone] = {"r": "red", "g": "green", "y": "yellow", "b": "blue", "j": "brown"}
LOOKS = {
    "rubies": Look(tone="red"),
    "lira": Look(digits=2, charted=True),
    "assistants": Look(short="asst"),
}
