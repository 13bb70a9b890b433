"""`memory` and `memory_judge` in a user's own tests."""

TESTS = """
import pytest

def test_update(memory, memory_judge):
    memory.tell("I live in Rome.", ("assistant", "Noted."), at="2024-03-02")
    memory.tell("I live in Oslo now.", at="2 June 2024")
    assert any("Oslo" in recall.text for recall in memory.search("Where do I live?"))
    answer = memory.ask("Where do I live?")
    assert memory_judge(answer, question="Where do I live?", gold="Oslo", rubric="update")

@pytest.mark.asyncio
async def test_starts_empty(memory):
    assert memory.search("Where do I live?") == []
"""


def test_tell_ask_and_judge_each_chosen_system(project):
    project.write("test_mine.py", TESTS)
    result = project.run("test_mine.py", "--memory-system=notebook", "--memory-system=rag", "-v")
    result.assert_outcomes(passed=4)
    result.stdout.fnmatch_lines(["*test_update[[]notebook[]] PASSED*"])
    assert project.events() == ["open", "close"] * 2


def test_the_chosen_reader_and_judge_are_used_and_the_reason_is_shown(project, server):
    server.script = lambda request: "No, too vague." if request.model == "judge" else "North."
    project.write("test_mine.py", TESTS)
    result = project.run(
        "test_mine.py", "--memory-system=rag", "--memory-reader=m", "--memory-judge=judge"
    )
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["E * assert Judgement(correct=False, reason='too vague.'*"])


def test_what_is_stored_can_be_snapshotted(project):
    test = (
        "def test(memory, snapshot):\n    memory.tell({!r})\n    assert memory.dump() == snapshot"
    )
    arguments = "test_mine.py", "--memory-system=rag"
    project.write("test_mine.py", test.format("I keep bees."))
    run = project.pytester.runpytest_subprocess
    assert (run(*arguments, "--snapshot-update").ret, run(*arguments).ret) == (0, 0)
    project.write("test_mine.py", test.format("I keep goats and hens."))
    run(*arguments).assert_outcomes(failed=1)


def test_without_a_system_such_tests_are_skipped(project):
    project.write("test_mine.py", TESTS)
    project.run().assert_outcomes(skipped=2)


def test_an_unknown_system_is_a_usage_error_here_too(project):
    project.write("test_mine.py", TESTS)
    assert "no memory system" in project.refuses("test_mine.py", "--memory-system=rga")


def test_workers_share_the_cap(project, server):
    project.write(
        "test_mine.py",
        "import pytest\n"
        "@pytest.mark.parametrize('n', range(20))\n"
        "def test(memory, n):\n"
        "    assert memory.ask(f'What is {n}?')",
    )
    options = "--memory-system=rag", "--memory-reader=m", "--memory-max-tokens=1500"
    project.run("test_mine.py", *options, "-n2").stdout.fnmatch_lines(["*the cap*was reached*"])
    assert 0 < len(server.requests) * 110 <= 1500


def test_a_misuse_says_what_to_write(project):
    project.write(
        "test_mine.py",
        "def test_list(memory): memory.tell(['a', 'b', 'c'])\n"
        "def test_rubric(memory_judge): memory_judge('a', question='q', gold='g', rubric='x')",
    )
    result = project.run("test_mine.py", "--memory-system=rag")
    result.stdout.fnmatch_lines(["E *use tell(?turns)", "E *not a rubric. Use one of: fact, *"])


def test_users_are_apart_and_each_is_closed_with_its_test(project):
    project.write(
        "test_mine.py",
        "import pytest\n"
        "ids = []\n"
        "@pytest.mark.parametrize('n', range(2))\n"
        "def test(memory, n):\n"
        "    bo = memory.user('bo')\n"
        "    bo.tell(('tool', 'Buy bees.'))\n"
        "    assert bo is memory.user('bo') is memory.user('cy').user('bo')\n"
        "    assert (len(bo.search('bees')), memory.search('bees')) == (1, [])\n"
        "    ids.extend([memory.system.scope.id, bo.system.scope.id])\n"
        "    assert len(set(ids)) == len(ids)\n",
    )
    project.run("test_mine.py", "--memory-system=notebook").assert_outcomes(passed=2)
    assert project.events() == (["open"] * 3 + ["close"] * 3) * 2


def test_an_agent_is_told_asked_and_chatted_with(project):
    project.system(
        """
        class Mine:
            def __init__(self, scope):
                self.heard = []

            def chat(self, message):
                self.heard.append(message)
                return self.heard[0].text
        """
    )
    project.write(
        "test_mine.py",
        "def test_talk(memory):\n"
        "    memory.tell('I keep bees.', ('assistant', 'Fine.'))\n"
        "    assert memory.chat('Hello.') == memory.ask('What do I keep?') == 'I keep bees.'\n"
        "    memory.chat('Again.', at='2024-03-02')\n"
        "    memory.chat('Elsewhere.', conversation='1')\n"
        "    memory.user('bo').chat('Hello.')\n"
        "    heard = memory.system.heard + memory.user('bo').system.heard\n"
        "    ids = [message.conversation for message in heard]\n"
        "    assert [*map(ids.index, ids)] == [0, 1, 2, 1, 4, 5] and heard[3].at.day == 2\n"
        "def test_search(memory): memory.search('bees')\n"
        "def test_tool(memory): memory.tell(('tool', 'Buy bees.'))\n",
    )
    result = project.run("test_mine.py", "--memory-system=mine")
    result.assert_outcomes(passed=1, failed=1, skipped=1)
    result.stdout.fnmatch_lines(["E *mine has no search(). Use ask()*"])


def test_restart_and_erase_skip_a_system_that_lacks_them(project):
    project.system(
        """
        class Mine(Notebook):
            def restart(self):
                self.notes = []
        """
    )
    project.write(
        "test_mine.py",
        "import pytest\n"
        "@pytest.mark.parametrize('method', ['restart', 'erase'])\n"
        "def test(memory, method):\n"
        "    memory.tell('I keep bees.')\n"
        "    getattr(memory, method)()\n"
        "    assert memory.search('bees') == []\n",
    )
    result = project.run("test_mine.py", "--memory-system=mine,bm25", "-rs")
    result.assert_outcomes(passed=2, skipped=2)
    result.stdout.fnmatch_lines_random(["*mine has no erase().", "*bm25 has no restart()."])
