"""Which of six languages a text is in, and how each of them says "not"."""

from collections import Counter
from enum import StrEnum

from pytest_memops._scoring.values.copies import fold
from pytest_memops._scoring.values.patterns import HAN, KANA, lazy


class Language(StrEnum):
    """A language whose values can be read, by its ISO 639-1 code."""

    ENGLISH = "en"
    SPANISH = "es"
    GERMAN = "de"
    FRENCH = "fr"
    CHINESE = "zh"
    JAPANESE = "ja"


# Frequent words, without those that English shares with another language ("a", "in", "no").
_FREQUENT_WORDS = {
    Language.ENGLISH: """
        the and of to is are were you your i my it its that this with for on at from by not have
        had did do does don what when where which who how many much they their she his her we be
        been but or about will would there yes ago before after one two three four five
        total
    """,
    Language.SPANISH: """
        el la los las un una de del al en y que es eres esta estas fue era tu tus mi mis su sus se
        lo le te yo por para con pero sobre tienes tengo tiene hay cual cuando donde cuanto cuantos
        cuantas quien como si ni nunca nada ningun ninguna eso muy mas ya hace dos tres cuatro cinco
        seis siete ocho nueve diez veinte mil dias semanas meses anos horas recuerdo quizas
    """,
    Language.GERMAN: """
        der die das den dem des ein eine einen einem einer und ist sind bist ich du sie es wir mein
        meine meinen dein deine deinen nicht kein keine keinen nie nichts mit von zu zum zur im auf
        fur aus bei nach uber habe hast haben wo wann wie wer welche welchen viele aber oder ja nein
        weiss leider vielleicht uhr zwei drei vier funf sechs sieben acht neun zehn zwolf zwanzig
        tage wochen monate jahre stunden unbekannt januar februar marz juni juli oktober dezember
    """,
    Language.FRENCH: """
        le la les l un une de des du au aux en et que qu est es sont etait je j tu il elle vous nous
        mon ma mes ton ta tes votre ne n pas jamais rien aucun aucune avec dans sur pour chez ai
        avez quel quelle quand ou combien qui mais oui non ce c cette y se te deux trois quatre
        cinq sept huit neuf dix vingt mille jours semaines mois ans heures
    """,
}
_FREQUENT = {language: frozenset(words.split()) for language, words in _FREQUENT_WORDS.items()}
#: A text shows its language within this many characters.
_SAMPLE = 2000
# German capitalises its nouns, so that "Keine Ahnung" looks like a name.
_NAME = lazy(
    r"\b(?![KMD]ein|Ein|Im )[A-Z]\w{1,20}(?: (?:(?:de|del|la|von|der|du) ){0,2}[A-Z]\w{1,20})+"
    r"|\b[A-Z]{2,}\b"
)
_WORD = lazy(r"(?<![a-z0-9])(?:[a-z]{2,}|[a-z](?='[a-z]{2})|[iy])(?![a-z0-9]|-[a-z])")
_KANA, _HAN = lazy(f"[{KANA}]"), lazy(f"[{HAN}]")

#: Each language's words of negation, as patterns for folded text.
NEGATIONS = {
    Language.ENGLISH: lazy(
        r"\b(?:not|cannot|no|never|neither|nor|none|nothing|rather than|instead of)\b|n't\b"
    ),
    Language.SPANISH: lazy(
        r"\b(?:no(?! solo)|ni|nunca|jamas|nada|nadie|ningun[oa]?|tampoco|en (?:vez|lugar) de)\b"
    ),
    Language.GERMAN: lazy(
        r"\b(?:nicht(?! nur)|nichts|kein(?:e[mnrs]?|esfalls|eswegs)?|nie(?:mals|mand)?|weder"
        r"|(?:an)?statt(?= \w))\b"
    ),
    Language.FRENCH: lazy(
        r"\b(?:(?:ne\b|n')(?![^,.;]{1,30}\b(?:qu[e']|pas seulement))"
        r"|(?:pas(?! seulement)|non|ni|jamais|rien|aucune?|au lieu de)\b)"
    ),
    Language.CHINESE: lazy(
        "不(?![错錯久但仅僅少同]|[过過](?!敏))|[没沒]有?(?![错錯])|[并並]非|未(?![来來婚])|[无無]法"
    ),
    Language.JAPANESE: lazy(
        "(?<![少危])(?<!しれ)(?<!だけで)(?<!違い)な(?:い|かっ|く(?!な))"
        "|(?<!すみ)(?<!しれ)(?<!訳あり)(?<!訳ござい)(?<!違いあり)ません|違います"
    ),
}


def language_of(text: str, expected: Language | None = None) -> Language | None:
    """Return the language of a text, or `expected` if it shows no other, as a name does not."""
    sample = fold(_NAME.sub(" ", text[:_SAMPLE]))
    words = Counter(_WORD.findall(sample))
    scores: dict[Language | None, float] = {expected: 0}
    for language, frequent in _FREQUENT.items():
        scores[language] = sum(words[word] for word in frequent & words.keys())
    if not sample.isascii():
        kana, han = len(_KANA.findall(sample)), len(_HAN.findall(sample))
        is_japanese = kana or (expected is Language.JAPANESE and han < 6)
        scores[Language.JAPANESE if is_japanese else Language.CHINESE] = (kana + han) / 3
        scores[Language.SPANISH] += text.count("¿", 0, _SAMPLE)
    return max(scores, key=scores.__getitem__)


def negates(text: str, language: Language | None = None) -> bool:
    """Return whether a text has a word of negation, in its own language or the one expected."""
    return bool(NEGATIONS[language_of(text, language) or Language.ENGLISH].search(fold(text)))
