from collections import Counter
from itertools import islice, product
from random import Random

import pytest

from umpire import rulesets
from umpire.training.drills import drills_of, endless, quiz_from, work

each_ruleset = pytest.mark.parametrize("name", list(rulesets.REGISTRY))


@each_ruleset
def test_every_variation_has_an_answer_and_every_drill_a_choice(name):
    ruleset = rulesets.load(name)
    drills = [drill for drill in drills_of(ruleset).values() if drill.ask]
    assert {"legal", "who", "told"} <= {drill.kind for drill in drills}
    for drill in drills:
        assert drill.rule in ruleset.rules
        variations = [dict(zip(drill.vary, values, strict=True)) for values in product(*drill.vary.values())]
        for drawn in Random(1).sample(variations, min(len(variations), 200)):
            assert work(ruleset, drill.filled(drawn), "seed").answer, (drill.id, drawn)
        assert len(quiz_from(ruleset, drill, Random(1)).choices) > 1, drill.id


@each_ruleset
def test_seeded_drills_have_one_right_answer_in_no_favoured_place(name):
    """300 for each rule set, and so 1,500 in all."""
    ruleset = rulesets.load(name)
    seen, expected, answers = Counter(), Counter(), {}
    for quiz in islice(endless(ruleset, seed=7), 300):
        assert len(quiz.choices) == len({choice.casefold() for choice in quiz.choices}) > 1, quiz
        assert [quiz.is_right(letter) for letter in "abcd"[: len(quiz.choices)]].count(True) == 1
        assert any(standing in " ".join(quiz.working) for standing in ("source", "reading", "house"))
        if "these steps" not in quiz.text:
            # The same words must never have two answers: the question has to say all that decides it.
            assert answers.setdefault(quiz.text, quiz.choices[quiz.right]) == quiz.choices[quiz.right], (
                quiz.text
            )
        seen[quiz.right] += 1
        for place in range(len(quiz.choices)):
            expected[place] += 1 / len(quiz.choices)
    chi_squared = sum((seen[place] - share) ** 2 / share for place, share in expected.items())
    assert chi_squared < 16.27  # three degrees of freedom, one chance in a thousand


@each_ruleset
def test_every_step_comes_up(name):
    ruleset = rulesets.load(name)
    quizzes = [quiz_from(ruleset, drills_of(ruleset)["in-order"], Random(seed)) for seed in range(100)]
    asked = {title for quiz in quizzes for title in quiz.choices[quiz.right].split(" → ")}
    assert asked == {step.title for step in ruleset.steps}


@each_ruleset
def test_the_same_seed_gives_the_same_drills(name):
    ruleset = rulesets.load(name)
    assert list(islice(endless(ruleset, 3), 10)) == list(islice(endless(ruleset, 3), 10))
