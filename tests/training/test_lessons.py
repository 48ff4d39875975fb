import pytest

from umpire import rulesets
from umpire.training.drills import drills_of
from umpire.training.lessons import Tuition, lessons_of

NAMES = list(rulesets.REGISTRY)


def every_lesson(name):
    return lessons_of(rulesets.load(name) if name != "console" else None)


def do_beat(tuition):
    beat = tuition.beat
    if tuition.quiz:
        tuition.send("abcd"[tuition.quiz.right])
    elif beat.press:
        tuition.pressed(beat.press)
    for line in beat.do or ("",) * (not beat.drill and not beat.press):
        reply = tuition.send(line)
        assert reply.accepted or beat.refused, (line, reply.refusal)


@pytest.mark.parametrize("name", [*NAMES, "console"])
def test_every_lesson_is_completed_with_right_answers(name):
    assert every_lesson(name)
    for lesson in every_lesson(name):
        assert 5 <= lesson.minutes <= 15
        tuition = Tuition(lesson)
        tuition.game.strict = True
        for index, beat in enumerate(lesson.beats):
            assert len(beat.say) + len(beat.players) <= 320, (lesson.id, index)
            assert not beat.rule or beat.rule in tuition.game.ruleset.rules
            do_beat(tuition)
            assert tuition.index == index + 1, (lesson.id, beat, tuition.feedback)
        assert tuition.finished and tuition.marks and all(mark.right for mark in tuition.marks)


@pytest.mark.parametrize("name", [*NAMES, "console"])
def test_every_lesson_is_completed_after_a_wrong_answer_to_each_task(name):
    for lesson in every_lesson(name):
        tuition = Tuition(lesson)
        while not tuition.finished:
            index, before = tuition.index, tuition.game.state
            if tuition.quiz:
                tuition.send("abcd"[(tuition.quiz.right + 1) % len(tuition.quiz.choices)])
                assert tuition.feedback.startswith("No.")
            elif tuition.beat.do:
                tuition.send("set turns 77")
                assert lesson.final or (
                    tuition.game.state == before and tuition.beat.do[0] in tuition.feedback
                )
            if tuition.index == index:
                do_beat(tuition)
            assert tuition.index == index + 1, (lesson.id, index)
        assert tuition.marks and not any(mark.right for mark in tuition.marks)


@pytest.mark.parametrize("name", NAMES)
def test_the_final_check_is_a_whole_turn(name):
    (lesson,) = [lesson for lesson in every_lesson(name) if lesson.final]
    assert all(beat.players and beat.do and beat.rule for beat in lesson.beats)
    tuition = Tuition(lesson)
    turn = tuition.game.state.turn
    while not tuition.finished:
        do_beat(tuition)
    assert tuition.game.state.turn > turn or tuition.game.state.verdict


@pytest.mark.parametrize("name", NAMES)
def test_every_source_rule_is_taught(name):
    ruleset = rulesets.load(name)
    taught = {beat.rule for lesson in lessons_of(ruleset) for beat in lesson.beats}
    taught |= {drill.rule for drill in drills_of(ruleset).values() if drill.ask}
    assert {rule.id for rule in ruleset.rules.values() if rule.standing == "source"} <= taught
