"""Words for people, wishes and plans, in English, Spanish, German, French, Chinese and Japanese.

They are written as `values.fold` gives them: in lower case, with no accents.
"""

import re

from pytest_memops._scoring.values import fold

# Each row holds the words that can name the same person.
_PEOPLE = """
    mother mom mum mama mommy mummy parent madre mutter mere maman 母亲 妈 母;
    father dad papa daddy parent padre vater pere 父亲 爸 父;
    sister sis sibling twin hermana schwester soeur 姐 妹 姉;
    brother bro sibling twin hermano bruder frere 哥 弟 兄;
    daughter girl kid child children baby hija tochter fille 女儿 孩子 娘 子ども 子供;
    son boy kid child children baby hijo sohn fils 儿子 孩子 息子 子ども 子供;
    wife spouse partner married esposa mujer frau ehefrau femme epouse 妻 老婆 太太 奥さん;
    husband hubby spouse partner married esposo marido mann ehemann mari 丈夫 老公 夫 旦那;
    girlfriend gf partner fiancee engaged novia pareja freundin partnerin copine compagne 女朋友
        女友 彼女;
    boyfriend bf partner fiance engaged novio pareja freund copain compagnon 男朋友 男友 彼氏;
    grandmother grandma granny gran nan nana grandparent abuela oma grossmutter grand-mere mamie
        奶奶 外婆 姥姥 祖母 おばあ;
    grandfather grandpa grandad granddad grandparent abuelo opa grossvater grand-pere 爷爷 外公 祖父
        おじい;
    grandson granddaughter grandchild grandchildren grandkid nieto nieta enkel enkelin petit-fils
        petite-fille 孙子 孙女 孫;
    aunt auntie tia tante 阿姨 姑姑 姨妈 叔母 伯母 おば;
    uncle tio onkel oncle 叔叔 舅舅 伯伯 叔父 伯父 おじ;
    cousin primo prima cousine 表哥 表姐 表弟 表妹 堂哥 堂姐 堂弟 堂妹 いとこ 従兄 従姉;
    niece sobrina 侄女 外甥女 姪; nephew sobrino neffe neveu 侄子 外甥 甥;
    mother-in-law father-in-law parents-in-law in-law suegra suegro schwiegermutter schwiegervater
        belle-mere beau-pere 婆婆 公公 岳母 岳父 義母 義父;
    sister-in-law brother-in-law in-law cunada cunado schwager schwagerin belle-soeur beau-frere
        嫂子 姐夫 義姉 義兄 義妹 義弟;
    stepmother stepfather stepson stepdaughter stepsister stepbrother godmother godfather godson;
    friend buddy pal mate bestie schoolfriend acquaintance companion amigo amiga freund freundin ami
        amie 朋友 闺蜜 友人 友達 親友;
    colleague coworker co-worker workmate teammate team colega companero companera kollege kollegin
        collegue 同事 同僚 先輩 後輩;
    boss manager supervisor jefe jefa chefin vorgesetzte patron patronne 老板 上司 经理 领导;
    neighbour neighbor vecino vecina nachbar nachbarin nachbarn voisin voisine 邻居 隣人;
    roommate flatmate housemate lodger tenant mitbewohner mitbewohnerin colocataire 室友
        ルームメイト;
    classmate student pupil alumno alumna kommilitone mitschuler camarade eleve 同学 学生 同級生;
    teacher tutor professor instructor coach trainer mentor profesor profesora lehrer lehrerin
        professeur 老师 教练 先生;
    landlord landlady casero casera vermieter vermieterin proprietaire 房东 大家さん;
    client customer cliente kunde kundin 客户 顧客; guest visitor; ex ex-wife ex-husband;
    pet dog puppy pup cat kitten rabbit bunny horse mare hamster parrot fish goldfish
        perro perra gato gata hund katze kater chien chienne chat matou 狗 猫 鱼 犬 ハムスター;
    someone somebody stranger alguien jemand quelqu'un 别人 有人 誰か
"""

_DOUBT = r"""
    might may(?!,?[\s/-]\d)(?<!\d\smay)(?<!in\smay)(?<!of\smay) maybe perhaps possibly potentially
    hypothetical\w* whether someday one\sday wish\w* wonder(?:s|ed|ing)? unsure undecided
    quizas? tal\svez a\slo\smejor acaso gustaria encantaria podria deberia quiere quiero quisiera
    espera desea suena pregunt[ao] pensando plantea considerando posiblemente puede\sque ojala
    vielleicht eventuell moglicherweise mochte wurde\sgerne? konnte ware hatte\sgerne? hofft hoffe
    wunscht traumt uberleg\w+ erwagt frag\w+ ob falls(?=\s(?:er|sie|der|die))
    peut-etre aimerai[st] voudrai[st] pourrai[st] aurai[st] souhaite espere reve envisage songe veut
    veux demande eventuellement s'il si\selle
"""
_WISH = r"""
    could would should 'd if probably hop(?:e|es|ed|ing) want(?:s|ed|ing)? wanna dream(?:s|ed|ing)?
    fantasi[sz]\w+ imagin\w+ aspir\w+ aim(?:s|ed|ing)? goal consider(?:ing|ed) considers\s\w+ing
    contemplat\w+ mull\w+ ponder\w* debating toying tempted (?:think\w*|thought)\s(?:of|about)
    the\sidea\s(?:of|to) ask(?:s|ed|ing)? inquir\w+ curious interested\sin\s\w+ing
    looking\s(?:into|to) (?:keen|eager)\sto
"""
_DOUBT_UNSPACED = """
    可能 也许 或许 希望 想 考虑 如果 是否 询问 担心 梦想
    かもしれ たい たら なら 検討 考えて 迷って 希望 夢 かどうか 尋ね 質問 ほしい 欲しい
"""
_PLAN = r"""
    plan(?:s|ned|ning)?\s(?:to|on) intend\w* (?:is|are|was)\sgoing\sto\s(?!an?\b|the\b)
    planea piensa plant vorhaben prevoit compte
"""
_PLAN_UNSPACED = "打算 计划 准备 予定 つもり"
_FUTURE = r"""
    will 'll shall gonna going\sto plan\w* next tomorrow tonight soon upcoming later booked start\w*
    decided off\sto (?:'m|am|'re|are|is)\s(?:\w+\s)?\w+ing can't\swait forward
    voy vamos proxim\w+ manana werde werden nachste\w* morgen vais allons prochaine? demain
"""
_FUTURE_UNSPACED = "要 将 去 明天 明年 下个 下周 明日 来週 来月 来年 今度"


def _any_of(spaced: str, unspaced: str) -> re.Pattern[str]:
    """Return a pattern for whole words in scripts with spaces, and for any text in the others."""
    return re.compile("|".join([rf"\b(?:{'|'.join(spaced.split())})\b", *fold(unspaced).split()]))


#: Marks a guess or a doubt.
DOUBT = _any_of(_DOUBT, _DOUBT_UNSPACED)
#: Marks a wish, a condition or a question, but also has uses that state a fact.
WISH = _any_of(_WISH, "")
PLAN = _any_of(_PLAN, _PLAN_UNSPACED)
FUTURE = _any_of(_FUTURE, _FUTURE_UNSPACED)

_ROWS = [fold(row).split() for row in _PEOPLE.split(";")]
#: The rows that each word for a person is in.
RELATIONS = {
    word: frozenset(number for number, row in enumerate(_ROWS) if word in row)
    for row in _ROWS
    for word in row
}
_LONGEST_FIRST = sorted(RELATIONS, key=len, reverse=True)
PERSON = re.compile(
    rf"\b({'|'.join(word for word in _LONGEST_FIRST if word.isascii())})s?\b(?!-)"
    rf"|({'|'.join(word for word in _LONGEST_FIRST if not word.isascii())})"
)
