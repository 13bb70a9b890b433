import json

import pytest

from pytest_memops._datasets.logs.personal import CARD, EMAIL, KEY, PHONE
from pytest_memops._datasets.logs.redaction import Redactor


def redacted(*texts):
    redactor = Redactor()
    safe = redactor.redact(texts, "ana")
    return [safe[text] for text in texts], dict(redactor.counts)


@pytest.mark.parametrize(
    ("sentence", "value", "kind"),
    [
        ("Write to {}.", "ana.o'neil+bees@mail.co.uk", EMAIL),
        ("我的邮箱是{}谢谢", "ana@mail.cn", EMAIL),
        ("In Markdown, {}", "ana\\_b@mail.test", EMAIL),
        ("<mailto:{}>", "åse@blåbær.no", EMAIL),
        ("It is {}.", "ana.ruiz at mail dot test", EMAIL),
        ("My email is {}.", "ana at mail.test", EMAIL),
        ("It is {}.", "ana [at] mail [dot] test", EMAIL),
        ("It is {}.", "ana\uff20mail.test", EMAIL),
        ("Ask Bo.Ruiz at {}.", "bo@mail.test", EMAIL),
        ("It is {}.", "ana@xn--80a1acny.xn--p1ai", EMAIL),
        ("It is {}.", "415 - 555 - 2671", PHONE),
        ("Booking: {}", "+49 (0) 171 / 1234567", PHONE),
        ("It is {}.", "0044 20 7946 0958", PHONE),
        ("It is {}.", "(11) 91234-5678", PHONE),
        ("Phone #{}", "4155552671", PHONE),
        ('"phoneNumber": "{}"', "4155552671", PHONE),
        ("{} is my number", "4155552671", PHONE),
        ("ana,{},34,Oslo", "415-555-2671", PHONE),
        ("card #{}", "4111111111111111", CARD),
        ("I paid {}", "4111  1111 - 1111-1111", CARD),
        ("Use {}.", "3782 8224 6310 005", CARD),
        ("Use {}.", "new_" + "aB3x" * 8, KEY),
        ("Here is the key for prod: {}", "a1b2" * 8, KEY),
        ("AccountKey={};Suffix=x", "aB3x" * 5 + "/aB+3==", KEY),
        ("SECRET_KEY = '{}'", "insecure-a(b3$x)9z", KEY),
        ("I changed my password to {}.", "hunter2x", KEY),
        ("My password for the bank was {}.", "hunter2x", KEY),
        ("curl -u ana:{} host", "hunter2x", KEY),
        ("My PIN is {}.", "4411", KEY),
        ("postgres://ana:{}@db.test/bees", "p@ssword", KEY),
        ("It is {}.", "(415) 555-2671", PHONE),
        ("It is {}, 24 hours a day.", "415.555.2671", PHONE),
        ("It is {} 24 hours a day.", "+1 415 555 2671", PHONE),
        ("It is {}.", "+44 (0)20 7946 0958", PHONE),
        ("It is {}.", "+4791234567", PHONE),
        ("It is {}.", "06 12 34 56 78", PHONE),
        ("It is {}.", "07700 900123", PHONE),
        ("My mobile number is {}.", "912 34 567", PHONE),
        ("Call me on {}", "4155552671", PHONE),
        ("我的手机号是{}。", "13812345678", PHONE),
        ("Use {} 12/26.", "4111 1111 1111 1111", CARD),
        ("Use {}.", "378282246310005", CARD),
        ("My card is {}.", "1234-5678-9012-3456", CARD),
        ("Use {}.", "sk-proj-" + "aB3_" * 8, KEY),
        ("OPENAI_API_KEY={}", "sk-" + "aB3x" * 8, KEY),
        ("Use {}.", "ghp_" + "aB3x" * 9, KEY),
        ("Use {}.", "AKIA" + "AB3X" * 4, KEY),
        ("Authorization: Bearer {}", "aB3x" * 6, KEY),
        ("aws_secret_access_key = {}", "aB3/" * 9 + "x", KEY),
        ("My password is {}.", "hunter2!x", KEY),
        ("postgres://ana:{}@db.test/bees", "opensesame", KEY),
        ("{}\nThanks", "-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----", KEY),
    ],
)
def test_a_value_gets_a_stand_in_of_its_kind(sentence, value, kind):
    [text], counts = redacted(sentence.format(value))
    before, after = sentence.split("{}")
    assert counts == {kind: 1}
    assert (text.startswith(before), text.endswith(after), value in text) == (True, True, False)
    assert redacted(text.removeprefix(before).removesuffix(after))[1] == {kind: 1}


@pytest.mark.parametrize(
    "text",
    [
        "Call me on 2024-03-02 10:30, or on 02.03.2024, or 20240302, or 01 02 2024.",
        "The phone cost $1 299 000, then 1,299,000.50, then 12 345 678 kr, up +1 000 000 000.",
        "Order 4111111111111111, order #415-555-2671, order number is 112-4567890-1234567.",
        "Parcel 1234567890123456 and ORD-415-555-2671 came at 1709371800000.",
        "My phone runs version 10.15.7.1234, with numpy@1.26.4 on 192.168.100.200.",
        "ISBN 978-0-306-40615-7, at +59.9138688, +10.7522454, in 2019-2024.",
        "git@host.test:a/b.git has icon@2x.png and 123e4567-e89b-12d3-a456-426614174000.",
        "Call me at 10.30-11.30 on 01.02.24 10.30, or 02/03 - 05/03. My phone has 1000000 photos.",
        "My order number for the lamp is 415-555-2671. The mobile app shows error 80070005.",
        "I work at example.com, on lodash@4.17.21.tgz and Component2_handleClick3_withLongName.",
        "password = argon2.hash(text); fastcgi_pass php:9000; at 001 49.8285 22.6494",
        "The key is patience. token = tokenizer(text); max_token: 1000000; sk-learn-is-a-library",
    ],
)
def test_other_numbers_survive(text):
    assert redacted(text) == ([text], {})


def test_one_value_has_one_stand_in_however_it_is_written():
    texts, counts = redacted(
        *("Ana@Mail.test", "ana@mail.test", "+1 (415) 555-2671", "4155552671"),
        *("hunter2x", "password: hunter2x", "ben@mail.test", "415-555-2672"),
    )
    assert (texts[0], texts[2], f"password: {texts[4]}") == (texts[1], texts[3], texts[5])
    assert len(set(texts)) == 6
    assert counts == {EMAIL: 2, PHONE: 2, KEY: 1}


def test_a_list_of_numbers_shares_its_name_and_a_pin_is_known_where_it_is_repeated():
    texts, counts = redacted("My cell is 4155552671 or 4155552672", "PIN: 4411", "Noted: 4411.")
    assert (counts, "4411" in "".join(texts)) == ({PHONE: 2, KEY: 1}, False)


def test_convert_redacts_a_log_unless_told_not_to(project, memops):
    said = {"role": "user", "content": "I am ana@mail.test", "name": "ana@mail.test"}
    project.write("ana@mail.test.jsonl", json.dumps(said))
    output = memops("convert", "ana@mail.test.jsonl", "--out=cases")[1]
    assert "e-mail addresses: 1." in output
    assert "Names, street addresses" in output
    [path] = (project.path / "cases").iterdir()
    assert "mail" not in path.name + path.read_text()
    memops("convert", "ana@mail.test.jsonl", "--no-redact", "--out=raw.memory.yaml")
    assert said["content"] in (project.path / "raw.memory.yaml").read_text()
