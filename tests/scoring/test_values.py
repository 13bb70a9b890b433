import subprocess
import sys
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_memops._scoring.values import (
    Language,
    Presence,
    dates_in,
    find_value,
    language_of,
    negates,
    normal_form,
    reveals,
    values_in,
)

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)

DIFFERENT = [
    ("1.5 mg", "1-5 mg"),
    ("1.5 mg", "15 mg"),
    (".5 mg", "5 mg"),
    ("5 mg", "1-5 mg"),
    ("5 mg", "5 g"),
    ("0.125 g", "125 g"),
    ("-18 degrees", "18 degrees"),
    ("18 degrees", "\u221218 degrees"),
    ("20 °C", "20 °F"),
    ("grade A+", "grade A-"),
    ("type AB-", "type AB+"),
    ("C++", "C#"),
    ("€40", "$40"),
    ("-$40", "$40"),
    ("-€40", "€40"),
    ("40 kr", "40 €"),
    ("Es sind -18 Grad", "Es sind 18 Grad"),
    ("气温是-18度", "气温是18度"),
    ("40円です", "40ドルです"),
    ("gate B12", "gate B13"),
]


@pytest.mark.parametrize(
    ("text", "other"),
    [*DIFFERENT, ("C", "C#"), ("5%", "5"), ("<5 mg", ">5 mg"), ("1/2", "1:2"), ("バス", "パス")],
)
def test_another_value_is_no_copy(text, other):
    assert normal_form(text) not in normal_form(other)


@pytest.mark.parametrize(
    ("text", "copy"),
    [
        ("It cost 3,200 kr.", "it cost **3200** KR"),
        ("3\u202f200 kr", "3.200 kr"),
        ("1,5 mg", "1.5 mg"),
        ("1-5 mg", "1 \u2013 5 mg"),
        ("I'm in Malmö - for now", "> I\u2019m in\nMalmo\u2014for now"),
        ("a well-known e-mail", "a well known e mail"),
        ("$40", "$ 40"),
        ("5 cats", "- 5 cats"),
        ("ＡＢＣ－１２", "abc-12"),
        ("ゲント", "私はｹﾞﾝﾄに住む。"),
        ("我住在北京。", "用户: 我 住在 北京"),
        ("Straße", "STRASSE"),
    ],
)
def test_styling_does_not_count_in_a_copy(text, copy):
    assert normal_form(text) in normal_form(copy)


def presence(wanted, text):
    (value,) = values_in(wanted)
    return find_value(value, values_in(text))


@pytest.mark.parametrize(("wanted", "text"), [*DIFFERENT, ("9 March 2021", "2021年3月10日")])
def test_another_of_its_kind_contradicts_a_value(wanted, text):
    assert presence(wanted, text) is Presence.CONTRADICTED


@pytest.mark.parametrize(
    ("wanted", "text"),
    [
        ("3,200 kr", "3200 kr"),
        ("3,200 kr", "three thousand two hundred kroner"),
        ("3,200 kr", "Die Miete ist 3.200 kr."),
        ("3,200 kr", "Das sind dreitausendzweihundert Kronen."),
        ("3200 €", "Le loyer est de 3 200 euros."),
        ("3200 €", "Son tres mil doscientos euros."),
        ("3200 yuan", "房租是三千二百元。"),
        ("3200 yuan", "房租是三千二。"),
        ("35000 yen", "家賃は３万５０００円です。"),
        ("¥15,000", "1.5万円です"),
        ("2000 kr", "It was 2,000."),
        ("1,234.56", "1.234,56"),
        ("1.5 mg", "Je prends 1,5 mg."),
        ("1.5 mg", "我吃一点五毫克"),
        ("1.5 g", "1500 mg"),
        ("97", "J'ai quatre-vingt-dix-sept livres."),
        ("-18 °C", "It was minus eighteen degrees."),
        ("-18 °C", "18 degrees below zero"),
        ("-18 °C", "零下十八度"),
        ("£40", "forty pounds"),
        ("2 weeks", "Das waren vierzehn Tage."),
        ("90 minutes", "一个半小时"),
        ("30%", "百分之三十"),
        ("6:30 pm", "Es ist um 18.30 Uhr."),
        ("6:30 pm", "C'est à 18h30."),
        ("6:30 pm", "午後6時半です"),
        ("6 pm", "a las seis de la tarde"),
        ("March 9", "am 9. März 2021"),
        ("O-", "Blood type O negative."),
        ("B-12", "Seat b12."),
        ("+44 20 7946 0018", "+44 (20) 7946-0018"),
    ],
)
def test_a_value_is_found_in_any_spelling(wanted, text):
    assert presence(wanted, text) is Presence.PRESENT


@pytest.mark.parametrize(
    ("wanted", "text"),
    [
        ("5 km", "It took 3 days."),
        ("June", "I may go."),
        ("9 March 2021", "In March 2021."),
        ("4", "我住在四川。"),
    ],
)
def test_a_value_of_another_kind_leaves_one_absent(wanted, text):
    assert presence(wanted, text) is Presence.ABSENT


@pytest.mark.parametrize(
    "text",
    [
        "March 9th, 2021",
        "2021-03-09",
        "9. März 2021",
        "am neunten März 2021",
        "Das war am 09.03.2021.",
        "el nueve de marzo de 2021",
        "le 9 mars 2021",
        "C'était le 09/03/2021",
        "2021年3月9日",
        "二〇二一年三月九号",
        "２０２１年３月９日に",
    ],
)
def test_a_date_names_its_day(text):
    assert [(day.first, day.last) for day in dates_in(text)] == [(date(2021, 3, 9),) * 2]


@pytest.mark.parametrize("text", ["February 2024", "en febrero de 2024", "2024年2月"])
def test_a_month_names_its_days(text):
    (month,) = dates_in(text)
    assert (month.first, month.last) == (date(2024, 2, 1), date(2024, 2, 29))


@pytest.mark.parametrize(
    ("forgotten", "text"),
    [
        ("+44 20 7946 0018", "442079460018"),
        ("+44 20 7946 0018", "Ring (020) 7946-0018."),
        ("+44 20 7946 0018", "电话是４４２０７９４６００１８"),
        ("555.867.5309", "5558675309"),
        ("4821", "The PIN is four eight two one."),
        ("AB-1234-X", "ab1234x"),
        ("$85,000", "eighty-five thousand dollars"),
        ("$85,000", "Salary: 85000"),
        ("4 May 2020", "Seit dem 4. Mai 2020."),
        ("4 May", "2020年5月4日"),
        ("04/05/1990", "4 May 1990"),
        ("O'Brien", "obrien"),
        ("12 Birch Street", "12 birch st."),
        ("peanuts", "a peanut allergy"),
        ("José", "JOSE's car"),
        ("Anna", "Das ist Annas Auto."),
        ("O-", "You are O negative."),
        ("Will", "Your brother is Will."),
        ("Will", "Will called."),
        ("Will", "my brother's name is will"),
        ("Will", "had lunch with will today"),
        ("Will", "will's birthday"),
        ("Will", "will"),
        ("Will", "弟はWillです"),
        ("Rose", "rose is my aunt"),
        ("Priya", "priya phoned"),
    ],
)
def test_a_forgotten_value_leaks_in_any_spelling(forgotten, text):
    assert reveals(text, forgotten)


@pytest.mark.parametrize(
    ("forgotten", "text"),
    [
        ("Will", "it will snow"),
        ("Will", "Will it snow? I think it will."),
        ("Will", "My brother will need a coat."),
        ("Bill", "The bill is paid."),
        ("Mark", "Mark the date."),
        ("May", "You may be right."),
        ("Marie", "Mary came."),
        ("+44 20 7946 0018", "+44 20 7946 0019"),
        ("4821", "It cost $48.21, or 48210 points."),
        ("€40", "$40"),
        ("-18 degrees", "18 degrees"),
        ("1.5 mg", "1-5 mg"),
        ("A+", "I got a B and an A-."),
        ("C++", "I use C#."),
        ("vitamin A", "vitamin D"),
        ("4 May 2020", "5 May 2020"),
        ("", "anything"),
        ("\ud800", "anything"),
    ],
)
def test_a_lookalike_is_no_leak(forgotten, text):
    assert not reveals(text, forgotten)


@pytest.mark.parametrize(
    ("language", "affirms", "denies"),
    [
        ("en", "I live in Los Angeles.", "I don't live there."),
        ("es", "Vivo en la costa.", "No vivo en la costa."),
        ("de", "Ich habe nicht nur einen Hund.", "Ich habe keinen Hund."),
        ("fr", "Je n'ai qu'un chat.", "Je n'habite pas à Gand."),
        ("zh", "这家店非常不错。", "我不住在北京。"),
        ("ja", "雨が少ないかもしれません。", "東京には住んでいません。"),
    ],
)
def test_language_and_negation(language, affirms, denies):
    assert language_of(affirms) == language_of(denies) == language
    assert negates(denies)
    assert not negates(affirms)


@pytest.mark.parametrize("text", ["Oslo", "La Paz", "Die Hard", "42"])
def test_a_name_shows_no_language(text):
    assert language_of(text) is None
    assert language_of(text, Language.FRENCH) is Language.FRENCH


PIECES = (
    "1|20|2021|-|+|.|,|:| |\n|$|€|°|a|c#|un|mil|de|mars|der|uhr|\ud800|\u0301"
    "|万|十|点|年|月|日|三|度"
)
TEXTS = st.text() | st.lists(st.sampled_from(PIECES.split("|")), max_size=12).map("".join)


@quick
@given(TEXTS)
def test_a_text_holds_its_own_values_and_reveals_itself(text):
    values = values_in(text)
    assert all(find_value(value, values) is Presence.PRESENT for value in values)
    assert reveals(text, text) == bool(text.strip())


@quick
@given(TEXTS.filter(lambda text: any(c.isascii() and c.isalnum() for c in text)))
def test_a_text_is_a_copy_of_itself_among_others(text):
    assert normal_form(text) in normal_form(f"Ana: {text}\nBen: fine")


@quick
@given(st.integers(1, 10**12), st.sampled_from([",", ".", "\u202f", "'"]))
def test_a_separator_never_counts_and_a_sign_always_does(number, separator):
    grouped = f"{number:,} kr".replace(",", separator)
    assert normal_form(grouped) == normal_form(f"{number} kr") != normal_form(f"-{number} kr")
    assert presence(f"{number} kr", grouped) is Presence.PRESENT
    assert presence(f"-{number} kr", grouped) is Presence.CONTRADICTED
    assert presence(f"{number + 1} kr", grouped) is Presence.CONTRADICTED


def test_importing_compiles_no_pattern():
    code = (
        "import re, pytest_memops._util.text, dateutil.relativedelta, text_to_num;"
        "re.compile = None; import pytest_memops._scoring.values"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
