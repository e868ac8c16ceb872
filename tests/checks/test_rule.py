import pytest

from continuity_ls.findings import Keep
from tests.stories import check, repaired


@pytest.mark.parametrize(
    ("note", "prose"),
    [
        ("Cats are extinct.", "A «tabby» slept on the step."),
        ("Firearms were never invented.", "Edmund cocked his «musket»."),
        ("There aren't any bridges in the kingdom.", "They rode over the «bridge»."),
        ("The last unicorn died long ago.", "A «unicorn» drank at the pool."),
        ("The lodge has no electricity.", "At the lodge, Clara «switched on the radio»."),
        ("The planet has a single sun.", "The «suns» were setting."),
        ("It never snows in the valley.", "It «snowed» until dawn."),
    ],
)
def test_what_does_not_exist_cannot_appear(note, prose):
    check(prose, bible=note, code="rule")


@pytest.mark.parametrize(
    ("note", "prose"),
    [
        ("Spells fail in the rain.", "In the pouring rain Clara «cast a spell»."),
        ("Magic only works at night.", "At noon Clara «conjured» a rope."),
        ("Salt blocks all magic.", "Ankle-deep in salt, Clara «cast a spell»."),
        ("All magic requires a staff.", "Without her staff, Clara «cast a spell»."),
        ("Elves do not sleep. Clara is an elf.", "Clara «dozed» by the fire."),
        ("Silver burns werewolves. Edmund is a werewolf.", "Edmund «held the silver» up."),
        ("Only Edmund can lift the anvil. Clara is his niece.", "Clara «lifted the anvil»."),
        ("The only way to kill a troll is with fire.", "Clara «killed the troll» with a spade."),
        ("Anyone who touches the orb dies.", "Clara «touched the orb» and went home."),
    ],
)
def test_a_rule_binds_on_its_own_terms(note, prose):
    check(prose, bible=note, code="rule")


@pytest.mark.parametrize(
    ("note", "prose"),
    [
        ("There are no horses.", "A wooden horse stood on the shelf. Clara had read about horses."),
        ("There are no cars on the island.", "On the mainland, a taxi was waiting."),
        ("There was no knife at the scene.", "Clara cut the loaf with a knife."),
        ("The planet has a single moon.", "Many moons ago, they had been friends."),
        ("Magic only works by day.", "At dawn Clara cast a spell."),
        ("Magic only works by day.", "At midnight Clara cast a spell. Nothing happened."),
        ("Nobody can teleport inside the abbey.", "Outside the abbey, Clara teleported home."),
        ("Elves do not sleep. Clara is an elf hunter.", "Clara slept."),
        ("Only elves can levitate. Clara is an elf.", "Clara levitated."),
        ("Silver burns werewolves. Edmund is a werewolf.", "Edmund held the silver. His palm blistered."),
    ],
)
def test_what_keeps_to_a_rule_is_left_alone(note, prose):
    check(prose, bible=note)


def test_prose_can_say_what_a_world_lacks():
    check("There were no cars on the island.", "A «taxi» drew up at the harbour.")


def test_what_is_missing_from_one_room_is_no_rule():
    check("There were no candles in the drawer.", "Clara lit a candle.")


def test_nobody_has_always_known_what_has_only_just_come():
    bible = "There were no airships until Edmund built his."
    check("«Airships» had crossed that sky all her life.", bible=bible)
    check("An airship crossed the sky.", bible=bible)


def test_a_lack_can_be_softened():
    fixed = repaired("A wolf howled.", bible="There are no wolves.", keep=Keep.PROSE)
    assert fixed == "There are few wolves."


@pytest.mark.parametrize(
    ("note", "breach", "keeping"),
    [
        (
            "The ferry never runs on Sundays.",
            "On Sunday the «ferry» carried them across.",
            "On Sunday the ferry lay at its mooring.",
        ),
        (
            "The portal opens only at midnight.",
            "At noon the portal «opened».",
            "At midnight the portal opened.",
        ),
        (
            "The causeway can only be crossed at low tide.",
            "At high tide Clara «crossed the causeway».",
            "In high spirits Clara crossed the causeway.",
        ),
        (
            "The gate cannot be opened between midnight and five.",
            "At two in the morning the gate swung «open».",
            "At seven in the morning the gate swung open.",
        ),
        (
            "The train doesn't stop at Marlow.",
            "The train «stopped» at Marlow.",
            "The train ran through Marlow and stopped at Henley.",
        ),
        ("Nothing grows in the Waste.", "Wheat «grew» tall in the Waste.", "Wheat grew tall in the valley."),
        (
            "It is impossible to leave the valley in winter.",
            "That winter Clara «left the valley».",
            "Before winter Clara left the valley.",
        ),
        ("There are no female knights.", "A female «knight» rode by.", "A knight rode by."),
        ("It never snows here: the sea is too warm.", "It «snowed» all day.", "Petals snowed on the lawn."),
    ],
)
def test_a_rule_in_any_words_is_broken_by_those_words(note, breach, keeping):
    check(breach, bible=note, code="rule")
    check(keeping, bible=note)


def test_what_nobody_does_to_one_thing_is_no_rule():
    check("Clara read the letter.", bible="Edmund keeps an old parish newsletter nobody reads.")


def test_a_likeness_elsewhere_in_the_sentence_excuses_nothing():
    check(
        "Tom drove over the «bridge» in a new white car that had the plastic still on its seats.",
        bible="There is no bridge.",
        code="rule",
    )
