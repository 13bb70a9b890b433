"""Rewrites Spanish, German, French, Chinese and Japanese so that the English rules can read them.

Values, refusals, negation and the words that join or hedge become English. Other words are stemmed,
and not translated.
"""

import re
from dataclasses import dataclass

import Stemmer

from pytest_memops._scoring.values import NEGATIONS, Language
from pytest_memops._scoring.values.patterns import HAN, lazy
from pytest_memops._scoring.values.quantities import UNITS
from pytest_memops._scoring.values.spelling import respell_from
from pytest_memops._util.text import MONTHS, WEEKDAYS

REFUSAL = "i do not know"


@dataclass(frozen=True, slots=True)
class _Grammar:
    """What the rules need of a language, as patterns for respelt text."""

    yes: str
    no: str
    refusal: str
    #: The English for the words that join, hedge, date or ask, in the order to apply them.
    glosses: dict[str, str]
    fillers: str


_GRAMMARS = {
    Language.SPANISH: _Grammar(
        yes="si|claro|correcto",
        no="no",
        refusal=r"\bno (?:l[oa] )?se$|\bno (?:l[oa] )?se (?:si|cual|que|donde|cuan|como|quien|nada)"
        r"|\b(?:no|nunca|ni|sin)\b(?: \w+){0,4} (?:recuerdo|acuerdo|informacion|datos?|idea|consta"
        r"|constancia|registros?|mencion\w*|dicho|dijiste|contado|contaste|hablado|saber\w*"
        r"|decir\w*|responder|determinar|segur[oa])\b|\bdesconozco\b",
        glosses={
            "but": "pero|sino|aunque|sin embargo",
            "and": "y",
            "a": "una?",
            "or": "o|u",
            "maybe": "quizas?|tal vez|a lo mejor|probablemente|posiblemente|creo|puede que|podria",
            "previously": "antes(?! de)|anteriormente",
            "now": "ahora|actualmente",
            "how many": "cuant[oa]s?",
            "when": "cuando|que (?:dia|fecha|hora)",
        },
        fillers="lo siento|el|la|los|las|unos|unas|del?|al|en|que|es|eres|son|esta|estas"
        "|fue|era|tus?|mis?|sus?|se|l[oe]|te|me|yo|usted|por|para|con|tienes?|tengo|has?|he|hay"
        "|cual|donde|quien|como",
    ),
    Language.GERMAN: _Grammar(
        yes="ja|doch|genau",
        no="nein",
        refusal=r"\b(?:weiss|wissen|erinnere|kenne)\b(?: \w+){0,6} nichts?\b|\bunbekannt\b"
        r"|\b(?:nichts?|nie|kein\w*)\b(?: \w+){0,4} (?:ahnung|information\w*|angaben?|daten|bekannt"
        r"|erinner\w+|erwahnt|gesagt|erzahlt|genannt|mitgeteilt|gesprochen|sagen|beantworten"
        r"|hinweise?|sicher)\b",
        glosses={
            "but": "aber|sondern|jedoch|obwohl",
            "and": "und",
            "a": "ein(?:e[mnrs]?)?",
            "or": "oder",
            "maybe": "vielleicht|wahrscheinlich|vermutlich|moglicherweise|eventuell|glaube|konnte",
            "previously": "fruher|vorher|zuvor",
            "now": "jetzt|inzwischen|derzeit|aktuell",
            "how many": "wie ?viele?|wie (?:lange?|alt|weit|hoch)",
            "when": "wann",
        },
        fillers=r"tut mir leid|leider|d(?:er|ie|as|en|em|es)|[md]ein(?:e[mnrs]?)?|ihr\w{0,2}|ist"
        "|sind|bist|bin|war|waren|ich|du|sie|er|es|mit|vo[nm]|zu[mr]?|i[mn]|a[mn]|um|auf|fur|aus"
        "|bei|nach|habe|hast|hat|haben|wo|wie|wer|was|welche[mnrs]?",
    ),
    Language.FRENCH: _Grammar(
        yes="oui|si",
        no="non",
        refusal=r"\b(?:sais|savons|souviens|rappelle|connais) (?:pas|plus|rien)\b|\bj'ignore\b"
        r"|\bl'ignore\b|\b(?:pas|jamais|aucune?|rien|impossible)\b(?:[ ']\w+){0,4}[ '](?:idee"
        r"|informations?|donnees?|souvenir|trace|mention\w*|dit|dire|parle|precise|indique|savoir"
        r"|repondre|determiner)\b|\bpas (?:sure?|certaine?)(?:$| d)",
        glosses={
            "but": "mais|cependant|pourtant",
            "and": "et",
            "a": "une?",
            "or": r"(?<=\w )ou",
            "maybe": "peut-etre|probablement|sans doute|je crois|je pense|pourrait",
            "previously": "auparavant|autrefois|avant(?! d)",
            "now": "maintenant|actuellement|desormais",
            "how many": "combien",
            "when": "quand|quelle (?:date|heure)",
        },
        fillers="desolee?|les?|la|des?|du|aux?|en|que?|est|es|sont|suis|etait|je|tu|il|elle"
        "|vous|[mts](?:on|a|es|e)|votre|vos|avec|dans|pour|chez|ai|as|avez|quel(?:le)?s?|qui|ce|ou"
        "|ne|[cdjlmnst](?=')",
    ),
    Language.CHINESE: _Grammar(
        yes="是的?|对的?|對|有的?|没错",
        no="不是?的?|没有?|沒有?|不对",
        refusal="不(?:太|大)?(?:知道|清楚|记得|記得|确定|確定|了解|晓得)|想不起|记不[得清]"
        "|[无無没沒]法(?:回答|确定|確定|得知|判断|知道)"
        "|(?:[没沒]|未).{0,20}(?:信息|資訊|资料|记录|記錄|记忆|提[到过過及起]|告[诉訴]|[说說][过過]|印象)",
        glosses={
            "but": "但是?|可是|不[过過](?!敏)|而是|而(?=不)",
            "and": "和|以及|还有",
            "or": "或者?|还是|還是",
            "maybe": "可能|也许|也許|或许|大概|好像|应该",
            "previously": "以前|曾经|原来",
            "now": "现在|現在|目前",
            "how many": "多少|多久|多[长長大远]|[几幾](?![点點月号])",
            "when": "什么时候|什麼時候|哪天|[几幾][点點月号]",
        },
        fillers="抱歉|对不起|什么|什麼|哪[里裡儿个]?|名字|[我你您他她它们們的了是在有吗嗎呢吧过叫谁这那]"
        "|一?[个個只隻条辆本位名]",
    ),
    Language.JAPANESE: _Grammar(
        yes="はい|ええ|うん|そうです",
        no="いいえ|いや|ううん|違います",
        refusal="(?:[わ分]か[りら]|知[りら]|存じ(?:上げ)?|覚えてい?|思い出せ|答え(?:られ|でき)|判断でき"
        "|確認でき|聞いてい?|伺ってい?|見つか[りら]|見当た[りら])(?:ません|ない)|不明"
        "|(?:情報|記録|記憶|言及).{0,12}(?:ません|ない)",
        glosses={
            "maybe": "かもしれ(?:ません|ない)|たぶん|多分|おそらく|と思います|でしょう",
            "but": "(?<=なく)て?|(?<=[すんた])が|けれど|けど|しかし",
            "or": "または|あるいは|それとも",
            "previously": "以前|昔",
            "now": "現在|今(?=は)",
            "when": "いつ|何[時月](?!間)",
            "how many": "いくつ|いくら|どのくらい|何[匹人個回冊台歳日年]",
        },
        fillers="すみません|申し訳(?:あり|ござい)ません|あなた|わたし|私|僕|何|名前|[匹個冊台]",
    ),
}
_MARKS = str.maketrans("。、「」『』«»¿¡", ".,        ")
_CLAUSE_END = lazy(r"([,;!?()\n]|[.:](?![0-9])|\b(?:but|and)\b)")
_LATIN_WORD = lazy(r"\b[a-z]{4,}\b")
_HIRAGANA = "\u3040-\u309f"
_SCRIPT_RUN = lazy(f"[{HAN}]+|[\u30a0-\u30ff]+|[{_HIRAGANA}]+")
_HIRAGANA_WORD = lazy(f"[{_HIRAGANA}]+")
#: Particles, and the endings of a plain statement. Others may turn it into a wish or hearsay.
_PLAIN_ENDING = lazy("(?:い?ま(?:す|した)|です|でした|いる|[はがをにでのへおてっんえきしり]){1,6}")
_POLITE_ENDING = lazy("(?:です|でした|だ)$")
_ENGLISH_WORDS = frozenset(
    [*UNITS, *map(str.lower, MONTHS + WEEKDAYS), "maybe", "previously", "many", "when", "know"]
)


def gloss(text: str, language: Language) -> str:
    """Return a text with its values and grammar in English, and "not" opening each denial."""
    text = respell_from(text, language)
    grammar = _GRAMMARS.get(language)
    if grammar is None:
        return text
    text = text.translate(_MARKS).strip()
    edge = "" if language in (Language.CHINESE, Language.JAPANESE) else r"\b"
    opening = ""
    for english, pattern in (("yes", grammar.yes), ("no", grammar.no)):
        if found := re.match(rf"(?:{pattern}) ?(?:[,.!]|$)", text):
            opening, text = f"{english}, ", text[found.end() :]
            break
    for english, pattern in grammar.glosses.items():
        text = re.sub(f"{edge}(?:{pattern}){edge}", f" {english} ", text)
    parts = []
    for clause in map(str.strip, _CLAUSE_END.split(text.replace("\n", ".\n"))):
        if re.search(grammar.refusal, clause):
            parts.append(REFUSAL)
            continue
        # German and Japanese may put the negation after what it denies.
        clause, denials = NEGATIONS[language].subn(" ", clause)
        clause = re.sub(f"{edge}(?:{grammar.fillers}){edge}'?", " ", clause)
        parts.append(f"not {clause}" if denials else clause)
    return re.sub(r" (?=[,.;:!?])", "", " ".join(f"{opening} {' '.join(parts)}".split()))


def into_words(texts: list[str], gold: str, language: Language) -> list[str]:
    """Return glossed texts as stems, with spaces between the words that they share with a gold."""
    if language not in (Language.CHINESE, Language.JAPANESE):
        stem = Stemmer.Stemmer(language.name.lower(), 0).stemWord
        texts = [
            _LATIN_WORD.sub(lambda w: w[0] if w[0] in _ENGLISH_WORDS else stem(w[0]), text)
            for text in texts
        ]
    vocabulary = _unspaced_words(gold, language)
    unknown = f"[{HAN}]"
    if language is Language.JAPANESE:
        # A change of script starts a word, so 東京都 does not hold 京都. 柴犬 does hold 犬.
        singles = "".join(word for word in vocabulary if len(word) == 1)
        unknown = f"(?:(?![ {singles}])[{HAN}])+"
    word = re.compile("|".join([*vocabulary, unknown, "[\u30a0-\u30ff]+"]))

    def spaced(text: str) -> str:
        def kept(run: re.Match[str]) -> str:
            is_ending = text == gold or _PLAIN_ENDING.fullmatch(run[0])
            return "" if is_ending and run[0] not in vocabulary else run[0]

        return _HIRAGANA_WORD.sub(kept, word.sub(r" \g<0> ", text))

    return [" ".join(spaced(text).split()) for text in texts]


def _unspaced_words(gold: str, language: Language) -> list[str]:
    """Return the gold's words in scripts without spaces, longest first. No dictionary is needed."""
    runs = _SCRIPT_RUN.findall(gold[:1000])
    # Beside other scripts, hiragana are endings and particles.
    words = [run for run in runs if not _HIRAGANA_WORD.fullmatch(run)]
    if not words and not any(character.isascii() and character.isalnum() for character in gold):
        words = [_POLITE_ENDING.sub("", run) for run in runs]
    found: set[str] = set()
    for word in words:
        if len(word) > 4 and language is Language.CHINESE:  # Most words have two characters.
            found.update(word[start : start + 2] for start in range(0, len(word), 2))
        elif word:
            found.add(word)
    return sorted(found, key=lambda word: (-len(word), word))
