"""Each item has one right answer, can be read by the class, and respects her edits."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exporters.pages import worksheet
from models.activities.passage import words_of
from models.documents.classroom import Classroom, ListedWord
from models.documents.sheet import DIALOGUE_ACTIVITIES, GAP, STORY_ACTIVITIES, Sheet
from models.documents.text import Dialogue, Story, parse_turns
from models.phonics.check import phonics_checker


def items(document, part, classroom=None):
    sheet = document.sheet.model_copy(update={"activities": [part, *document.sheet.activities]})
    made = worksheet(document.model_copy(update={"sheet": sheet}), classroom).items
    return [item for item in made if item.part == part]


SENTENCES = st.builds(
    "{} {} {} {}.".format,
    st.sampled_from(["Sam", "Meg", "The dog", "He", "The hen"]),
    st.sampled_from(["has", "gets", "sits on", "runs to", "sees", "hid in"]),
    st.sampled_from(["a", "the", "a big", "the red"]),
    st.sampled_from(["ship", "shop", "shed", "hat", "cap", "pup", "box", "bed", "fish", "elephant"]),
)


@settings(max_examples=40)
@given(
    st.lists(SENTENCES, min_size=3, max_size=14), st.sampled_from(["ufli:23", "ufli:45", "ufli:90", "cn:L1", "cn:L3"])
)
def test_the_text_settles_every_item_and_the_class_can_read_it(lines, audience):
    text = "\n".join(lines)
    if audience.startswith("ufli"):
        document = Story(lesson=audience, text=text, names=["Sam", "Meg"], sheet=Sheet(activities=STORY_ACTIVITIES))
    else:
        turns = parse_turns("\n".join(f"{('Sam', 'Meg')[n % 2]}: {line}" for n, line in enumerate(lines)))
        document = Dialogue(
            level=audience, turns=turns, names=["Sam", "Meg"], sheet=Sheet(activities=DIALOGUE_ACTIVITIES)
        )
    sheet = worksheet(document, None)
    bank = [item.answer for item in sheet.items if item.part == "gaps"]
    for item in sheet.items:
        read = [item.answer] if item.part == "hunt" else [item.prompt, item.answer, *item.wrong]
        assert sheet.passage.checker.allows("\n".join(read))
        if item.part == "gaps":
            assert [word for word in bank if item.prompt.replace(GAP, word) in document.text] == [item.answer]
        if item.part == "questions" and item.answer not in ("Sam", "Meg"):
            assert not {words_of(choice)[-1] for choice in item.wrong} & set(words_of(text))
        if item.part in ("ordering", "completion") and item.source:
            assert lines.count(item.source.split(": ")[-1]) == 1
        if item.part == "hunt":
            shape = item.prompt.replace("__", ".").replace(" ", "")
            assert {word for word in words_of(text) if re.fullmatch(shape, word)} == {item.answer}
    sources = [item.source for item in sheet.items if item.part in ("gaps", "ordering", "questions")]
    assert len(sources) == len(set(sources))


def test_the_key_fits_the_shuffled_page(full_dialogue):
    exercises = worksheet(full_dialogue, None).exercises
    numbers = [int(task.answer) for task in exercises["ordering"].tasks]
    assert numbers not in (sorted(numbers), sorted(numbers, reverse=True))
    in_order = [task.prompt for task in sorted(exercises["ordering"].tasks, key=lambda task: task.answer)]
    assert "\n".join(in_order) in full_dialogue.text
    completion = exercises["completion"]
    answers = iter(task.answer[3:] for task in completion.tasks)
    assert [turn.text or next(answers) for turn in completion.turns] == [turn.text for turn in full_dialogue.turns]
    assert len(completion.bank) == len(completion.tasks) + 1
    assert all(task.answer in task.choices for task in exercises["questions"].tasks)


@pytest.mark.parametrize(
    ("line", "question", "answer"),
    [
        ("Amy: I like pandas.", "What does Amy like?", "pandas"),
        ("Amy: My brother likes milk.", "What does Amy's brother like?", "milk"),
        ("Amy: I'm ten years old.", "How old is Amy?", "ten"),
        ("Amy: My bag is red.", "What colour is Amy's bag?", "red"),
        ("Amy: Yes, I have three pens.", "How many pens does Amy have?", "three"),
        ("Amy: I went to the zoo.", "Where did Amy go?", "to the zoo"),
        ("Amy: I go to school by bus.", "How does Amy go to school?", "by bus"),
        ("Doctor: I want a big cake.", "What does the doctor want?", "a cake"),
        ("Amy: The cats are under the bed.", "Where are the cats?", "under the bed"),
    ],
)
def test_statements_become_natural_questions(line, question, answer):
    asked = items(Dialogue(level="cn:L3", turns=parse_turns(line), names=["Amy"]), "questions")
    assert [(item.prompt, item.answer) for item in asked] == [(question, answer)]
    assert all(len(item.wrong) == 2 for item in asked)


def test_another_word_for_something_in_the_story_is_never_a_wrong_choice():
    (asked,) = items(
        Story(lesson="ufli:45", names=["Sam"], text="Sam has a pup. It is a kit, a hog, a duck."), "questions"
    )[:1]
    assert not {"a dog", "a cat", "a pig", "a hen"} & set(asked.wrong)


def test_two_nouns_are_never_in_one_bank():
    story = Story(lesson="ufli:45", text="It is a cat. It has a hat. It is in a box. It is on a bed.")
    assert len({"cat", "hat", "box", "bed"} & {item.answer for item in items(story, "gaps")}) == 1


def test_word_practice_gets_word_activities_only():
    practice = Story(lesson="ufli:6", text="map tap pat\nsap mat Pam", sheet=Sheet(activities=STORY_ACTIVITIES))
    assert not {"gaps", "ordering", "questions", "warm_up"} & worksheet(practice, None).exercises.keys()
    assert "roll" in worksheet(practice, None).exercises


def test_items_follow_an_edit_of_the_text(story):
    assert any(item.answer == "a net" for item in items(story, "questions"))
    story.text = story.text.replace("a net", "a jug")
    assert [item.answer for item in items(story, "questions") if "Josh get" in item.prompt] == ["a jug"]


@pytest.mark.parametrize("part", ["gaps", "ordering", "questions", "hunt", "warm_up", "dictation", "roll"])
def test_removing_an_item_moves_no_other_and_brings_no_new_one(part, full_story):
    before = worksheet(full_story, None).items
    gone = next(item for item in before if item.part == part)
    full_story.sheet = full_story.sheet.with_item(gone.model_copy(update={"state": "removed"}))
    after = worksheet(full_story, None).items
    assert [item for item in after if item.state == "made"] == [item for item in before if item != gone]
    full_story.sheet = full_story.sheet.with_item(gone)
    assert worksheet(full_story, None).items == before


@pytest.mark.parametrize("state", ["edited", "removed"])
def test_her_change_outlives_a_rewording_and_is_marked_stale(state, story):
    asked = next(item for item in items(story, "questions") if item.source == "Josh gets a net.")
    story.sheet = story.sheet.with_item(asked.model_copy(update={"state": state, "prompt": "Josh got what?"}))
    assert not any(item.stale for item in items(story, "questions"))
    story.text = story.text.replace("a net", "a jug")
    about_josh = [item for item in items(story, "questions") if item.source.startswith("Josh gets")]
    assert [(item.prompt, item.state, item.stale) for item in about_josh] == [("Josh got what?", state, True)]


def test_the_glossary_has_words_to_teach_first_and_the_classs_own_glosses(dialogue):
    own = Classroom(words=[ListedWord(word="kite", gloss="纸鸢")])
    glossed = {item.prompt: item.answer for item in items(dialogue, "glossary", own)}
    assert next(iter(glossed)) == "picnic" and glossed["kite"] == "纸鸢"
    assert 5 <= len(glossed) <= 8 and all(glossed.values())


@pytest.mark.parametrize(
    ("turn", "entries"),
    [
        ("Six cats? Yes. Six on Sunday, and six on Monday.", {"six", "cat", "Sunday", "Monday"}),
        ("My dog found it. I never saw it.", {"dog", "find", "never", "see"}),
        ("Have you given it? It was given to me.", {"give"}),
        ("Where are you going?", {"go"}),
        ("She left. Amy thought so.", {"leave", "think"}),
        ("It is on the left. It is broken.", {"left", "broken"}),
    ],
)
def test_the_glossary_lists_a_word_once_and_in_the_sense_that_the_text_has(turn, entries):
    dialogue = Dialogue(level="cn:L4", names=["Ben", "Amy"], turns=parse_turns(f"Ben: {turn}"))
    assert sorted(item.prompt for item in items(dialogue, "glossary")) == sorted(entries)


def test_a_name_that_the_lesson_can_decode_is_still_a_name():
    story = Story(lesson="ufli:45", text='Josh has a fish. "I see a ship," said Trish.')
    assert {"josh", "trish"}.isdisjoint(item.prompt for item in items(story, "warm_up"))
    assert "What did Trish see?" in [item.prompt for item in items(story, "questions")]


@pytest.mark.parametrize("lesson", ["ufli:21", "ufli:45", "ufli:54", "ufli:64"])
def test_roll_and_read_has_the_commonest_practice_words(lesson):
    checker = phonics_checker(lesson)
    common = [word for word in checker.practice_words() if word.islower() and not checker.is_heart_word(word)]
    assert {item.prompt for item in items(Story(lesson=lesson, text="I"), "roll")} == set(common[:30])


def test_the_hunt_cannot_be_copied_from_the_warm_up_words():
    story = Story(lesson="ufli:45", text="A fish is in a dish. A ship is at the shop. I wish I had a shell.")
    warm_up, hunted = ([item.about for item in items(story, part)] for part in ("warm_up", "hunt"))
    assert len(hunted) > 2
    assert hunted != [word for word in warm_up if word in hunted]


@pytest.mark.parametrize(
    ("line", "is_asked"),
    [
        ("We can put up the tent.", False),
        ("We can walk to the big tent.", True),
        ("They hold hands and dance.", False),
        ("Look, it rolls down the street.", False),
        ("Is that man your uncle?", False),
        ("Can I come with your uncle?", True),
    ],
)
def test_a_sentence_is_left_unfinished_only_where_the_wrong_choices_make_sense(line, is_asked):
    assert bool(items(Story(lesson="ufli:128", text=line), "questions")) == is_asked


def test_a_word_and_its_plural_are_not_both_asked_for():
    story = Story(lesson="ufli:128", text="Look at the cat! Here come the cats!")
    assert len(items(story, "questions")) == 1


def test_a_month_or_a_planet_is_never_offered_as_a_person():
    story = Story(lesson="ufli:128", names=["Dan", "Meg"], text='Dan saw Mars in April. "I have an idea," said Meg.')
    assert [item.wrong for item in items(story, "questions") if item.answer == "Meg"] == [["Dan"]]


SHOPPING = """Ben: Mum, can I have two apples and four pears?
Mum: They are cheap. Do you want some grapes?
Ben: No, because I have some at home.
Mum: Let's ask the price. We can go to the supermarket tomorrow."""


def test_the_glossary_has_her_words_and_the_hardest_before_numbers_and_family():
    dialogue = Dialogue(level="cn:L2", names=["Ben"], turns=parse_turns(SHOPPING), must_use=["Cheap ", "apple", "zoo"])
    glossed = {item.prompt.lower(): item.answer for item in items(dialogue, "glossary")}
    assert next(iter(glossed)) == "cheap" and all(glossed.values())
    assert {"supermarket", "tomorrow"} <= glossed.keys()
    assert not {"two", "four", "mum", "zoo"} & glossed.keys()


def test_a_questions_first_verb_and_a_joining_word_can_be_gaps():
    turns = parse_turns("Amy: Do you have one?\nBen: No, because I have two.\nAmy: That is a cat.")
    dialogue = Dialogue(level="cn:L3", names=["Amy", "Ben"], turns=turns)
    assert [item.answer for item in items(dialogue, "gaps")] == ["Do", "because", "cat"]


FRAMED = """The train is late. Nick sits with Pop.
Pop opens a book and reads:

The fire bell goes off.
"It is a drill," says Miss Hill.
Kay grabs a bag.
The kids walk to the grass.
Miss Hill checks the list.
"Is it a drum?" asks Kay. "Is it a truck?"

At last, the train pulls in. Nick claps."""


def test_a_tale_and_its_frame_are_not_mixed_up():
    story = Story(lesson="ufli:128", names=["Nick", "Pop", "Kay"], text=FRAMED)
    ordered = [item.source for item in items(story, "ordering")]
    assert len(ordered) >= 3 and all(line in FRAMED.split("\n\n")[1] for line in ordered)
    story.text = FRAMED.replace("Kay grabs a bag", "Kay wants to hide").replace(
        '"It is a drill," says Miss Hill.', "Oh!"
    )
    assert [item.wrong for item in items(story, "questions") if item.answer == "Kay"] == [["Miss Hill"]]


def test_a_sentence_that_the_text_ends_in_two_ways_is_not_asked():
    assert not items(Story(lesson="ufli:128", text="Is it a drum? Is it a truck?"), "questions")


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("Miss Hill checks all the names.", "Who checks all the names?"),
        ('"It is just a drill," says Miss Hill.', "Who says, “It is just a drill”?"),
    ],
)
def test_a_person_with_a_title_is_asked_about_by_the_whole_name(line, question):
    asked = items(Story(lesson="ufli:128", names=["Kay"], text=f"Kay runs to her. {line}"), "questions")
    assert [(item.prompt, item.answer, item.wrong) for item in asked] == [(question, "Miss Hill", ["Kay"])]
