"""Typed text as stems, such that "trips", "tripped" and "trip" are one. Every matcher starts here."""

import re
import unicodedata
from functools import lru_cache

from snowballstemmer import stemmer

Phrase = tuple[str, ...]

WORD = re.compile(r"\d+|[^\W\d_]+")
QUOTED = re.compile(r"""["“„«]([^"“”»]*)(?:["“”»]|$)|(?<!\w)['\u2018](.+?)['\u2019](?!\w)""")
CONTRACTIONS = {
    r"\b(can)'t": r"\1 not",
    r"\bwon't": "will not",
    r"n't\b": " not",
    r"\blet's": "let us",
    r"\b(what|who|where|how|it|that|there|he|she)'s": r"\1 is",
    r"\b(what|where|who)'ve": r"\1 have",
    r"'re\b": " are",
    r"'m\b": " am",
    r"'(s|ll|d|ve)\b": "",
    r"\bw/o\b": "without",
    r"\bw/": "with ",
    "&": " and ",
}
# What a stemmer does not know: each root, and then its forms.
IRREGULAR = """do does did, have has had, are were, go went goes gone, run ran, flee fled, take took taken,
give gave given, get got, steal stole stolen, sneak snuck, creep crept, light lit, strike struck,
fight fought, slay slew, swing swung, throw threw thrown, fling flung, draw drew drawn, drink drank, eat ate,
hide hid, hold held, keep kept, sleep slept, buy bought, sell sold, pay paid, say said, tell told,
speak spoke, break broke, blow blew, ring rang, sing sang, lead led, feed fed, make made, wear wore,
stand stood, send sent, dig dug, leap leapt, hear heard, hang hung, see seen, find found, know knew known,
learn learnt, knife knives, wolf wolves, man men, goose geese, mouse mice"""
ROOTS = {form: root for root, *forms in map(str.split, IRREGULAR.split(",")) for form in forms}


def plain(text: str) -> str:
    """In lower case, with no accents and no contractions."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("\u2019", "'"))
    text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    if "'" in text or "/" in text or "&" in text:
        for short, long in CONTRACTIONS.items():
            text = re.sub(short, long, text)
    return text


def words_of(text: str) -> list[str]:
    return [ROOTS.get(word, word) for word in WORD.findall(plain(text))]


@lru_cache(8192)
def stem(word: str) -> str:
    return str(stemmer("english").stemWord(word))  # a stemmer keeps state, so threads cannot share one


def head_noun(name: str) -> Phrase:
    """The stem that says what a thing is, as "crock" does of a crock of mead. A name may have none."""
    return stems_of(name.partition(" of ")[0])[-1:]


@lru_cache(4096)
def stems_of(text: str) -> Phrase:
    return tuple(map(stem, words_of(text)))
