"""Looks as a novel gives them: before the name, under an epithet, in a list, or by implication."""

import pytest

from tests.stories import check, differences, read

MET = "“Good day,” said Corvin. Corvin nodded.\n\n"
STRANGER = "A woman got down from the cart. She was tall, with grey eyes.\n\n"


def test_a_stranger_is_named_after_her_portrait():
    check(STRANGER + "“I have come about the room,” said Mrs Aldous.", "Mrs Aldous shut her «brown eyes».")


def test_a_portrait_is_not_of_a_newcomer_of_the_other_sex():
    check(STRANGER + "“I have come about the room,” said Mr Aldous.", "Mr Aldous shut his brown eyes.")


def test_a_portrait_is_not_of_someone_already_met():
    check("“Wait,” said Mrs Aldous.", STRANGER + "Mrs Aldous waved.", "Mrs Aldous shut her brown eyes.")


def test_a_portrait_does_not_outweigh_two_descriptions():
    later = ["Mrs Aldous shut her brown eyes.", "Mrs Aldous opened her brown eyes."]
    check(STRANGER + "“I have come about the room,” said Mrs Aldous.", *later)


def test_a_newcomer_with_a_portrait_of_her_own_is_not_the_stranger():
    check(STRANGER + "“Who is that?” said Mrs Aldous.\n\nMrs Aldous had brown eyes.")


def test_a_newcomer_who_is_described_on_entering_is_not_the_stranger():
    assert not differences(STRANGER + "Rain fell.\n\n" * 10 + "Mrs Aldous had brown eyes. She nodded.")


def test_a_stranger_who_comes_in_afterwards_is_someone_else():
    scene = "“A room,” said Mrs Aldous.\n\nA grey-eyed woman went past.\n\n"
    check(scene, "Mrs Aldous shut her brown eyes.")


def test_a_fresh_portrait_by_pronoun_alone_is_likelier_a_strangers():
    def is_queried(portrait):
        engine = read(MET + "Corvin had brown hair.", "Corvin went to the door.\n\n" + portrait)
        return any(alarm.message.startswith("Corvin's hair is silver") for alarm in engine.alarms())

    assert is_queried("His hair was silver.")
    assert not is_queried("His eyes were blue. His hair was silver.")


def test_someone_with_only_an_epithet():
    check("The ferryman spat. He had a red beard.", "The ferryman tugged his «black beard».")


def test_one_of_many_has_no_one_face():
    many = "A porter dozed. A porter whistled. Another porter swept. A porter ran. A porter swore. "
    check(many + "The porter had a red beard.", "The porter tugged his black beard.")


def test_the_first_description_is_the_slip_if_it_stands_alone():
    (alarm,) = check("Ines shut her «brown eyes».", "Ines had grey eyes.", "Ines opened her grey eyes.")
    assert alarm.message == "Ines's eyes are brown here, but grey in 02.md."


def test_a_general_word_does_not_reconcile_its_kinds():
    engine = read(MET + "Corvin was British.", "Corvin was Welsh.", "Corvin was Scottish.")
    assert "Corvin is Scottish here, but Welsh in 02.md." in [alarm.message for alarm in engine.alarms()]


def test_a_cause_counts_only_in_the_right_sense():
    check(MET + "Corvin was stout.", "Corvin felt the weight of the bag.", "Corvin was «skinny».")
    check(MET + "Corvin was stout.", "Corvin lost weight that winter.", "Corvin was skinny.")


def test_the_one_who_remembers_is_not_a_memory():
    check(
        "Ines had red hair.",
        "She was a girl again, Ines felt, as she combed her «black hair» and recalled him.",
    )


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Corvin had grey eyes.", "Corvin raised a pair of mild «brown eyes»."),
        ("Corvin had grey eyes.", "Corvin listened with folded arms and shining «brown eyes»."),
        ("Corvin had grey eyes.", "Corvin had his mother's «green eyes»."),
        ("Corvin had a merry blue eye.", "Corvin shut his «brown eyes»."),
        ("Corvin had brown hair and eyes.", "Corvin shut his «blue eyes»."),
        ("Corvin had a nose like a hook, a wide mouth, and grey eyes.", "Corvin shut his «brown eyes»."),
        ("Corvin was tall and dark.", "Corvin combed his «yellow hair»."),
        ("Corvin had straight hair.", "Corvin shook his «curls»."),
        ("Corvin was quite bald.", "Corvin scratched his «curly head»."),
        ("Corvin had a bushy beard.", "Corvin rubbed his «smooth chin»."),
        ("Corvin could not grow a moustache.", "Corvin twirled his «moustache»."),
        ("Corvin was a thin man.", "Corvin, «plump» and cheerful, opened the gate."),
        ("Corvin was a thin man.", "Corvin patted his «paunch»."),
        ("Corvin was slightly built.", "Corvin was «stoutly built»."),
        ("Corvin was a small man.", "Corvin was a «giant» of a man."),
        ("Corvin was a short man.", "Corvin stooped from his «great height»."),
        ("Corvin stood five foot five.", "At «six foot two», Corvin had to duck."),
        ("Corvin was broad-shouldered.", "Corvin shrugged his «narrow shoulders»."),
        ("Corvin had a hooked nose.", "Corvin rubbed his «snub nose»."),
        ("Corvin had a florid face.", "Corvin's «sallow cheeks» twitched."),
        ("Corvin's voice was a rich baritone.", "“No,” said Corvin in his thin «treble»."),
        ("Corvin was left-handed.", "Corvin carved with his «right hand», as he always did."),
        ("Corvin, the butler, bowed.", "Corvin, the «gardener», had not come."),
    ],
)
def test_two_ways_of_describing_someone(first, later):
    check(MET + first, later, code="attribute")


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Corvin had grey eyes.", "Corvin was thinking about a pair of brown eyes."),
        ("Corvin had grey eyes.", "Corvin had one green eye, made of glass."),
        ("Corvin was a tall man.", "In short, Corvin had failed."),
        ("Corvin had black hair.", "Corvin was fair to all his tenants."),
        ("Corvin had red hair.", "Corvin fed the lamb, turning the white head to the bottle."),
        ("Corvin had thick hair.", "In prison Corvin rubbed his shaved head."),
        ("Corvin had white hair.", "“Corvin had red hair then, and no money.”"),
        ("Corvin was not five feet tall.", "Corvin was a short man."),
        ("Corvin had a beard.", "Corvin, clean-shaven, looked younger without the beard."),
        ("Corvin wore his black coat.", "Corvin wore his grey coat."),
    ],
)
def test_two_descriptions_that_may_both_hold(first, later):
    check(MET + first, later)


def test_a_pet_that_passes_for_a_person_has_one_coat():
    talk = "“Come here,” said Pip. Pip smiled. " * 30
    check(talk + "Pip was a little black dog.", "Pip shook his «white coat».")


def test_a_black_and_white_horse_is_piebald():
    check("Ines saddled Juno, her black-and-white mare.", bible="Ines rides a piebald mare called Juno.")


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Corvin was red haired.", "Corvin shook his «black hair»."),
        ("Corvin had a red beard.", "Corvin turned. His face, with its «black beard», was grim."),
        ("Corvin had blue eyes.", "She feared the «brown eyes» in Corvin's face."),
        ("Corvin had blue eyes.", "She looked at Corvin, in whose «brown eyes» there was a warning."),
        ("Corvin had a red beard.", "A «black beard» covered Corvin's chest."),
        ("Corvin was short.", "Corvin drew up his «tall form»."),
        ("Corvin was thin.", "How could Corvin, a «stout» man, climb it?"),
        ("Corvin had red hair.", "Corvin shook his «black hair» now and then."),
        ("Corvin was stout.", "Ten years passed. Corvin was as «thin» as ever."),
    ],
)
def test_looks_given_in_passing(first, later):
    check(MET + first, later)


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Corvin was a baker.", "Corvin was a fine fire-builder."),
        ("Corvin was a baker.", "She could nurse Corvin."),
        ("Corvin was a baker.", "What had been told to Corvin, the landlord in Quay Street now told to her."),
        ("Corvin was a tailor and parish-clerk.", "Corvin was a clerk."),
        ("Corvin was tall.", "“Why?” Corvin asked, very short."),
        ("Corvin was from Leeds.", "From Ripon until dusk Corvin was in the valley."),
    ],
)
def test_words_that_only_look_like_a_trait(first, later):
    assert not differences(MET + first, later)


def test_a_father_who_shares_the_surname():
    son = "“Good day,” said Tom Hale. Tom Hale was a barrister."
    assert differences(son, "They called on Mr. Hale. Mr. Hale was a banker.")
    assert not differences(son, "They called on old Mr. Hale. Mr. Hale was a banker.")
