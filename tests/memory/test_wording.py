"""The many ways of putting a look, a doubt or a cause."""

import pytest


def seen(director, text, prompt):
    return {(r["entity"], r["attribute"]): r["value"] for r in director.observe(text, prompt)["report"]}


@pytest.mark.parametrize(
    ("text", "attribute", "value"),
    [
        ("Tomas w/o glasses", "glasses", "none"),
        ("Tomas (CONT'D), GREY CAP, nods.", "hat", "grey cap"),
        ("Tomas is fair haired.", "hair colour", "fair"),
        ("Tomas, 6'3\", stoops.", "height", "tall"),
        ("Tomas grey hair brown coat", "coat", "brown coat"),
        ("Tomas, deep and hoarse", "voice timbre", "hoarse"),
        ("Tomas's hair hangs below his shoulders.", "hair length", "long"),
        ("Tomas, chin-length hair", "hair length", "short chin-length"),
        ("Tomas's hair, grey in the last clip, is brown.", "hair colour", "brown"),
        ("Tomas wears a brown coat and a matching cap.", "hat", "brown matching cap"),
        ("Tomas wears a white shirt and black riding boots.", "shirt", "white shirt"),
        ("Tomas wears a grey frock coat.", "coat", "grey frock coat"),
        ("Tomas wears a blue cap instead of his red cap.", "hat", "blue cap"),
        ("Tomas has no beard and a red scarf.", "scarf", "red scarf"),
        ("Tomas's chin is bare.", "beard", "clean-shaven"),
        ("Tomas, an elf with white hair, bows.", "hair colour", "white"),
        ("A ferryman named Tomas, white hair, bows.", "hair colour", "white"),
        ("Tomas and Greta both have grey eyes.", "eye colour", "grey"),
        ("Greta rows, red hat, opposite Tomas, blue hat.", "hat", "blue hat"),
    ],
)
def test_a_look(director, text, attribute, value):
    assert seen(director, text, "Tomas and Greta cross the river.")["Tomas", attribute] == value


@pytest.mark.parametrize(
    ("prompt", "text", "name"),
    [
        ("Echo waits.", "Echo is a sentry with white hair.", "Echo"),
        ("Seven waits.", "Seven, white hair", "Seven"),
        ("Sha'rel waits.", "Sha'rel, white hair", "Sha'rel"),
        ("vorn waits", "vorn has white hair", "Vorn"),
    ],
)
def test_an_odd_name(director, prompt, text, name):
    assert seen(director, text, prompt)[name, "hair colour"] == "white"


def test_weather_is_no_one_when_someone_is_named(director):
    assert ("Rain", "coat") not in seen(director, "Rain soaks his red coat.", "Rain falls on Tomas.")


def test_a_pronoun_follows_what_earlier_clips_said(director):
    director.observe("Quenby shakes out her white hair.", "Quenby waits.")
    director.observe("Orrec, black hair", "Orrec waits.")
    assert seen(director, "Quenby faces Orrec. His cap is red.", "Quenby meets Orrec.") == {
        ("Orrec", "hat"): "red cap"
    }


@pytest.mark.parametrize(
    ("first", "prompt", "then", "status"),
    [
        ("black hair", "Tomas sits by the fire.", "Tomas, red hair", "temporary"),
        ("black hair", "Tomas sits by the fire.", "Tomas, blue hair", "drift"),
        ("black hair", "Tomas waits under a green canopy.", "Tomas, green hair", "temporary"),
        ("black hair", "Tomas rows at sunset.", "Tomas's hair glows red.", "temporary"),
        ("black hair", "Tomas rows.", "Tomas's hair is white with salt.", "temporary"),
        ("black hair", "Tomas swallows a potion.", "Tomas, green hair", "temporary"),
        ("black hair", "Tomas slips into the palace as a cook.", "Tomas, red hair", "temporary"),
        ("black hair", "The engine rebuilds Tomas.", "Tomas, white hair", "expected"),
        ("black hair", "Tomas opts for blond.", "Tomas, blond hair", "expected"),
        ("black hair", "Tomas, at seventy, rows.", "Tomas, white hair", "expected"),
        ("black hair", "Tomas bleaches his hair for a disguise.", "Tomas, blond hair", "expected"),
        ("black hair", "Tomas sprays the vines.", "Tomas, red hair", "drift"),
        ("black hair", "Tomas sells a wig.", "Tomas, red hair", "drift"),
        ("black hair", "Tomas will dye his hair.", "Tomas, red hair", "drift"),
        ("blue eyes", "Tomas weeps.", "Tomas, red eyes", "temporary"),
        ("blue eyes", "Tomas weeps.", "Tomas, brown eyes", "drift"),
        ("clean-shaven", "Tomas ends ten weeks at sea.", "Tomas, bearded", "expected"),
        ("deep voice", "Tomas imitates Greta.", "Tomas, high voice", "temporary"),
        ("deep voice", "Tomas speaks through a pipe.", "Tomas, high voice", "temporary"),
        ("deep voice", "Tomas inspects the damage.", "Tomas, high voice", "drift"),
        ("white shirt", "Tomas spills gravy on his shirt.", "Tomas, brown shirt", "temporary"),
        ("red coat", "Tomas gets out his winter coat.", "Tomas, blue coat", "expected"),
        ("red coat", "Tomas takes Greta's coat.", "Tomas, blue coat", "expected"),
        ("red coat", "Caked in mud, Tomas changes his coat.", "Tomas, brown coat", "expected"),
        ("red coat", "Tomas slips into the barn.", "Tomas, blue coat", "drift"),
        ("red hat", "Tomas bows.", "Tomas takes off his hat.", "temporary"),
        ("glasses", "Tomas sits on his glasses.", "Tomas, no glasses", "expected"),
        ("black hair", "", "Tomas has red hair, though it is not easy to discern.", "ambiguous"),
        ("black hair", "", "Tomas has red hair and perhaps a green tie.", "drift"),
        ("black hair", "", "Tomas's hair is, I think, red.", "ambiguous"),
        ("black hair", "Tomas sees his hairdresser.", "Tomas's hair is tinted red.", "expected"),
        ("black hair", "", "Tomas, red hair, blurred background", "drift"),
        ("black hair", "", "Tomas looks unsure, his red hair wet.", "drift"),
    ],
)
def test_what_accounts_for_a_difference(director, first, prompt, then, status):
    (attribute,) = director.statuses(f"Tomas, {first}")
    assert director.statuses(then, prompt)[attribute] == status


def test_no_hint_casts_doubt_on_a_first_sighting(director):
    assert director.hair("red", "Tomas brings a potion to the carnival.") == "new"
