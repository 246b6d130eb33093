"""The simplified game's notation in Persian, beyond the single words that `notation` knows."""

from istanbul.rulesets.istanbul.glossary import Glossary
from istanbul.rulesets.istanbul.lite import notation

GLOSSARY = Glossary(
    {
        "layout": "چیدمان",
        "start": "شروع, کارت شروع",
        "move": "حرکت",
        "خرید": "خرید|ن, خرید کالا, بخر",
        "فروش": "فروش, فروختن, فروش کالا, بفروش",
        "معاوضه": "معاوضه, مبادله, مبادله کالا, تعویض",
        "تبدیل": "تبدیل, تبدیل کالا, ارتقا|ء",
        "hire": "استخدام, استخدام همراه, استخدام یک همراه, همراه استخدام",
        "ruby": "یاقوت, خرید یاقوت, خرید یک یاقوت, یاقوت خرید, یاقوت بخر",
        "leave": "همراه, دستیار, استقرار, استقرار همراه, استقرار دستیار, گذاشتن همراه",
        "lift": "برداشتن, برداشتن همراه, برداشتن دستیار",
        "pass": "عبور, پاس",
        "بانک": "بانک, دریافت سکه, دریافت لیر|ه, دریافت پول",
        "lira": "لیر|ه, سکه",
        "market": "بازار",
        "mosque": "مسجد",
        "caravanserai": "کاروان سرا",
        "workshop": "کار خانه, کارگاه",
        "jeweller": "جواهر فروشی, جواهرفروش",
        "pepper": "فلفل",
        "cloth": "پارچه",
        "saffron": "زعفران",
        "glass": "شیشه",
        "and": "و",
        "for": "با, به",
        "": "را",
    },
    own=notation.WORDS,
    counters={"ruby": "rubies", "leave": "hand"},
    # The plural, and the ezafe after a vowel.
    endings=("ی", "ها", "های"),
)
