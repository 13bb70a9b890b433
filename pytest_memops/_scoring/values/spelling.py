"""Rewrites the values of six languages in one English spelling, which the readers then parse."""

import re

from pytest_memops._scoring.values.copies import fold
from pytest_memops._scoring.values.languages import Language, language_of
from pytest_memops._scoring.values.numerals import european_to_digits, han_to_digits, to_digits
from pytest_memops._scoring.values.patterns import HAN, KANA, lazy
from pytest_memops._util.text import MONTHS

_EUROPEAN = (Language.SPANISH, Language.GERMAN, Language.FRENCH)


def _table(rows: str) -> dict[str, str]:
    """Return the English word for each other word, from rows of "english: other other;"."""
    pairs = (row.split(":") for row in rows.split(";"))
    return {word: english.strip() for english, others in pairs for word in others.split()}


def _any_of(table: dict[str, str]) -> str:
    return "|".join(sorted(table, key=len, reverse=True))


def _rewrites(*rows: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(lazy(pattern), replacement) for pattern, replacement in rows]


_MONTH_NAMES = _table("""
    january: enero januar janner janvier; february: febrero februar fevrier;
    march: marzo marz maerz mars; april: abril april avril; may: mayo mai; june: junio juni juin;
    july: julio juli juillet; august: agosto august aout;
    september: septiembre setiembre september septembre; october: octubre oktober okt octobre;
    november: noviembre november novembre; december: diciembre dezember dez decembre
""")
_UNIT_NAMES = _table("""
    seconds: segundo segundos sekunde sekunden seconde secondes 秒;
    minutes: minuto minutos minuten 分钟 分鐘 分間 分;
    hours: hora horas stunde stunden std heure heures 小时 小時 个小时 個小時 時間;
    days: dia dias tag tage tagen jour jours 天 日間 日;
    weeks: semana semanas woche wochen semaine semaines 周 週 週間 星期 个星期;
    months: mes meses monat monate monaten mois 个月 個月 か月 ヶ月 ヵ月 カ月 ケ月;
    years: ano anos jahr jahre jahren an ans annee annees 年 年間 岁 歲 歳;
    cm: centimetros zentimeter 厘米 センチ センチメートル; m: metro metros metern 米 メートル;
    km: kilometro kilometros kilometern 公里 千米 キロメートル; miles: millas meilen 英里 マイル;
    mg: miligramos milligramm milligrammes 毫克 ミリグラム;
    g: gramos gramm grammes 克 グラム;
    kg: kilogramos kilogramm kilogrammes 公斤 千克 キログラム;
    kilo: キロ;
    ml: mililitros 毫升 ミリリットル; l: litro litros litern 升 リットル;
    percent: prozent pourcent パーセント; degrees: grado grados grad degre degres 度;
    dollars: dolar dolares 美元 ドル; euros: 欧元 歐元 ユーロ; gbp: 英镑 ポンド;
    pounds: libras pfund;
    yen: 円 日元 yenes; yuan: 元 块 块钱 人民币; kr: kronen coronas couronnes 克朗 クローネ;
    chf: franken
""")
_WEEKDAY_NAMES = _table("""
    monday: lunes montag lundi 星期一 周一 月曜日;
    tuesday: martes dienstag mardi 星期二 周二 火曜日;
    wednesday: miercoles mittwoch mercredi 星期三 周三 水曜日;
    thursday: jueves donnerstag jeudi 星期四 周四 木曜日;
    friday: viernes freitag vendredi 星期五 周五 金曜日;
    saturday: sabado samstag samedi 星期六 周六 土曜日;
    sunday: domingo sonntag dimanche 星期日 星期天 周日 日曜日
""")
_DAY_PARTS = _table("""
    am: morgens vormittags manana madrugada matin 上午 早上 凌晨 午前 朝;
    pm: abends nachmittags tarde noche soir midi 下午 晚上 傍晚 中午 午後 夜 夕方
""")

_MARKUP = _rewrites(
    (r"(?m)[*`\\]|(?<![^\W_])_|_(?![^\W_])|^#+", ""),
    (r"\u2014", " - "),
    (r"[ \t\r]{2,}|[\t\r]", " "),
)
_CONTRACTIONS = _rewrites(
    (r"\bcan(?:'t|not)\b", "can not"),
    (r"\bwon't\b", "will not"),
    (r"n't\b", " not"),
    (r"\b(do|does|did)nt\b", r"\1 not"),
    (r"(?<=\w)'(?:s|d|ll|m|re|ve)\b", ""),
    (r"(?<![a-z])([a-z])\.([a-z])\b\.?", r"\1\2"),
    (r"\b(dr|mr|mrs|ms|st|mt|vs)\.", r"\1"),
)
_EUROPEAN_IDIOMS = _rewrites(
    (r"\b([0-3]?[0-9])[-/.]([01]?[0-9])[-/.]([12][0-9]{3})\b", r"\3-\2-\1"),
    (r"\b(?:eine[mnr]?|ein|una?|une) (?=(?:jahr|monat|woche|tag|stunde|ano|mes|semana|dia|hora"
     r"|an|mois|semaine|jour|heure)\b)", "1 "),
    (rf"\b(?:primero|premier|ersten?)(?= (?:de )?(?:{_any_of(_MONTH_NAMES)})\b)", "1"),
    (r"\b(?:eins|uno)\b", "1"),
    (r"(?<=[0-9]) (?:bis|a|al) (?=[0-9])", " to "),
    (r"(?<=[0-9]) (?:por ciento|pour cent)\b", "%"),
    (r"\b(?:menos|moins|minus) (?=[0-9])", "-"),
    (r"\b([0-2]?[0-9])(?:[.:]([0-5][0-9]) ?uhr| ?h ?([0-5][0-9]))\b", r"\1:\2\3"),
    (r"\b([0-2]?[0-9]) uhr\b", r"\1:00"),
    (r"\b(a las? [0-2]?[0-9])(?![0-9:.]\d|\d)(?: horas| h\b)?", r"\1:00"),
    (r"\b(?<!y )(a [0-2]?[0-9]) ?(?:heures?|h)\b", r"\1:00"),
    (r":00 (?:y media|et demie)\b", ":30"),
    (r"(?<=[0-9])( [a-z]{1,9}) (?:y medi[oa]|et demie?)\b", r".5\1"),
    (r"\b(?:eineinhalb|anderthalb)\b", "1.5"),
    (r"\b(?:halbe[n]?|media|demi-?) ?(?=stunde|hora|heure)", "0.5 "),
)  # fmt: skip
_HAN_IDIOMS = _rewrites(
    (r"(?:零下|マイナス|氷点下|[负負]) ?(?=[0-9])", " -"),
    (r"百分之([0-9.]{1,9})", r"\1%"),
    (r"(?<=[0-9])(?:到|至|から|~)(?=[0-9])", "-"),
    (r"(?<=[0-9])[个個]半", ".5个"),
    (r"(?<=[0-9])(時間|年)半", r".5\1"),
    (r"(?<=[0-9])[点點時时]半", ":30"),
    (r"(?<=[0-9])[点點時时]([0-5][0-9])分?", r":\1"),
    (r"(?<=[0-9])(?:[点點][钟鐘]?|[時时](?![間间]))(?![0-9])", ":00"),
    (r"(?<![0-9])([12][0-9]{3}) ?年(?![間间]| ?[0-9]{1,2} ?月)", r" \1 "),
)
_SIGNS = _rewrites(
    (r"(?m)(^|[:(] ?|\b(?:is|was|were|at|to|of|about|around|hit|reached) )"
     r"(?:minus|negative) (?=\d)", r"\1-"),
    (r"(?<![\w.-])([0-9.]{1,9} ?(?:degrees?|°)?(?: ?(?:celsius|fahrenheit|[cf]))?)"
     r" (?:below(?: 0| freezing|(?=[.,]|$))|bajo 0|unter 0)\b", r"-\1"),
    (r"-([$€£¥])(?<![\w%]..)(?=[0-9])", r"\1-"),
    (r"(?<![^ $-])\.(?=[0-9])", "0."),
    (r"(?<=[0-9]) ?(?:° ?|degrees? )(c|f)(?:elsius|ahrenheit)?\b", r" °\1"),
    (r"\b(ab|[b-fo]|a(?=.\w+(?:[.,]|$)))[ -](?:plus|positive?|positivo)\b(?! [0-9a-z]\b)", r"\1+"),
    (r"\b(ab|[b-fo]|a(?=.\w+(?:[.,]|$)))[ -](?:minus|negative?|negativo)\b(?! [0-9a-z]\b)", r"\1-"),
    (r"\b([cf])[ -]sharp\b", r"\1#"),
    (r"\bc\+ plus\b", "c++"),
)  # fmt: skip

_GROUPS = r"(?<![0-9.,])(?<![0-9][ -])[1-9][0-9]{0,2}(?:[. '][0-9]{3}){1,4}(?![0-9]|\.[0-9])"
_GROUPED = lazy(_GROUPS)
#: In any language, these points and spaces can only part thousands.
_PLAINLY_GROUPED = lazy(rf"{_GROUPS}(?= ?(?:€|kr\b|euros?\b|chf\b)|(?<=\.[0-9]{{3}}),[0-9])")
_DECIMAL_COMMA = lazy(r",(?<=[0-9],)(?:(?<=\b0,)|(?<!,..)(?<!,...)(?=[0-9]{1,2}(?!,?[0-9])))(?=\d)")
_EUROPEAN_DATE = lazy(
    r"(?:\b(?P<day>[0-3]?[0-9])(?:\.|er|o)? (?:de )?)?"
    rf"\b(?P<month>{_any_of(_MONTH_NAMES)})\b(?:,? (?:del? )?(?P<year>[12][0-9]{{3}})\b)?"
)
_BEFORE_A_MONTH = ("en ", "im ", "de ", "seit ", "desde ", "depuis ")
_HAN_DATE = lazy(
    r"(?<![0-9])(?:(?P<year>[12][0-9]{3}) ?年 ?)?(?P<month>1[0-2]|0?[1-9]) ?月份?"
    r"(?: ?(?P<day>[0-3]?[0-9]) ?[日号號])?"
)
_WEEKDAY = lazy(rf"(?<![a-z])({_any_of(_WEEKDAY_NAMES)})(?![a-z])")
_UNIT = lazy(rf"(?<=[0-9]) ?({_any_of(_UNIT_NAMES)})(?![a-z])")
_TIME_OF_DAY = lazy(
    rf"(?:({_any_of(_DAY_PARTS)})の? ?)?([0-9]{{1,2}}:[0-9]{{2}})"
    rf"(?: (?:de la |du |de l'apres-)?({_any_of(_DAY_PARTS)})\b)?"
)
_UNSPACED = lazy(f"[{KANA}{HAN}]+")


def respell(text: str, expected: Language | None = None) -> str:
    """Return a folded text with no markup, whose numbers, units and dates are spelt in one way."""
    return respell_from(text, language_of(text, expected) or Language.ENGLISH)


def respell_from(text: str, language: Language) -> str:
    """Return what `respell` does, for a text whose language is known."""
    if language in _EUROPEAN:
        text = european_to_digits(text, language)
    text = _apply(_MARKUP, fold(text))
    if language in _EUROPEAN:
        text = _with_english_names(_apply(_EUROPEAN_IDIOMS, _GROUPED.sub(_ungrouped, text)))
    else:
        text = _apply(_CONTRACTIONS, _PLAINLY_GROUPED.sub(_ungrouped, text))
    text = _EUROPEAN_DATE.sub(lambda date: _european_date(date, language), text)
    if _UNSPACED.search(text):
        text = han_to_digits(text, is_chinese=language is Language.CHINESE)
        text = _HAN_DATE.sub(_han_date, _apply(_HAN_IDIOMS, text))
        text = _apply(_MARKUP, _UNSPACED.sub(r" \g<0> ", _with_english_names(text)))
    return _apply(_SIGNS, to_digits(_DECIMAL_COMMA.sub(".", text))).strip()


def _apply(rewrites: list[tuple[re.Pattern[str], str]], text: str) -> str:
    for pattern, replacement in rewrites:
        text = pattern.sub(replacement, text)
    return text


def _ungrouped(number: re.Match[str]) -> str:
    return "".join(filter(str.isdigit, number[0]))


def _european_date(date: re.Match[str], language: Language) -> str:
    """Return a date in English. With no day or year, "Julio" and "Mars" may well be names."""
    day, year = date["day"], date["year"]
    is_month = date.string.endswith(_BEFORE_A_MONTH, 0, date.start()) or date[0] == date.string
    if not (day or year or (is_month and language in _EUROPEAN)):
        return date[0]
    return " ".join(filter(None, [day, _MONTH_NAMES[date["month"]], year]))


def _han_date(date: re.Match[str]) -> str:
    month = MONTHS[int(date["month"]) - 1].lower()
    return f" {' '.join(filter(None, [date['day'], month, date['year']]))} "


def _with_english_names(text: str) -> str:
    """Return a text with its units, weekdays and halves of the day in English."""
    text = _WEEKDAY.sub(lambda day: _WEEKDAY_NAMES[day[1]], _TIME_OF_DAY.sub(_time_of_day, text))
    return _UNIT.sub(lambda unit: f" {_UNIT_NAMES[unit[1]]}", text)


def _time_of_day(time: re.Match[str]) -> str:
    if part := time[1] or time[3]:
        return f" {time[2]} {_DAY_PARTS[part]}"
    return time[0]
