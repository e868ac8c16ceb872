import pytest

from continuity_ls.reading.entities import NARRATOR, Kind
from continuity_ls.reading.identity.names import name_of
from tests.identity.links import cast


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Nadia Brill came in. Nadia sat down, and we thanked Brill.", ["Nadia", "Brill"]),
        ("Dr. Nadia Brill came in. We thanked Doctor Brill.", ["Nadia Brill", "Dr Brill"]),
        ("Sergeant Brill came in. We saluted Inspector Brill.", ["Sergeant Brill", "Inspector Brill"]),
        ("Margaret Ferrar sighed. “Sit down, Peggy,” said Leo.", ["Margaret", "Peggy"]),
        ("Desmond Ferrar sighed. “Sit down, Dessie,” said Leo.", ["Desmond", "Dessie"]),
        ("We met Casimir “Caz” Ferrar. Later Caz left.", ["Casimir Ferrar", "Caz"]),
        ("We met Park Min-jae. Later Min-jae left.", ["Park Min-jae", "Min-jae"]),
    ],
)
def test_one_person_has_many_names(text, names):
    found = cast(text)
    assert found.named(names[0]) is not None
    assert found.named(names[0]) == found.named(names[1])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Mr Ferrar bowed to Mrs Ferrar.", ["Mr Ferrar", "Mrs Ferrar"]),
        ("We met Lucy Ferrar. Then Lucy ran off, and Mrs Ferrar sighed.", ["Lucy", "Mrs Ferrar"]),
        ("We met Lucy Ferrar and Leo Ferrar.", ["Lucy", "Leo"]),
        ("We met Lucy Ferrar. We thanked Lucy Farrer.", ["Lucy Ferrar", "Lucy Farrer"]),
        ("We met Ann. “Sit down, Anne,” said Leo.", ["Ann", "Anne"]),
    ],
)
def test_people_who_share_a_name_stay_apart(text, names):
    found = [cast(text).named(name) for name in names]
    assert None not in found
    assert found[0] != found[1]


def test_a_capital_that_only_opens_a_sentence_makes_no_name():
    assert list(cast("Rain fell. Yesterday Nadia left. Ask Nadia. Hope said nothing.").entities) == [
        "Hope",
        "Nadia",
    ]


@pytest.mark.parametrize(
    ("text", "name", "kind", "noun"),
    [
        ("She fed her ferret, Treacle.", "Treacle", Kind.ANIMAL, "ferret"),
        ("He rode a mule named Bishop.", "Bishop", Kind.ANIMAL, "mule"),
        ("They lived in Ostrava Vale and drove to Quenby.", "Quenby", Kind.PLACE, ""),
        ("They boarded the schooner Merganser.", "Merganser", Kind.THING, "schooner"),
        ("Quenby frowned and said nothing.", "Quenby", Kind.PERSON, ""),
    ],
)
def test_the_text_says_what_a_name_is(text, name, kind, noun):
    entity = cast(text).named(name)
    assert (entity.kind, entity.noun) == (kind, noun)


@pytest.mark.parametrize(
    ("text", "gender"),
    [
        ("We met Lady Quenby.", "f"),
        ("We met my brother Quenby.", "m"),
        ("Quenby shook her head. Quenby raised her hand.", "f"),
        ("We met Margaret.", "f"),
        ("Quenby said nothing.", ""),
    ],
)
def test_gender(text, gender):
    assert [entity.gender for entity in cast(text).entities.values() if entity.name != NARRATOR] == [gender]


def test_a_note_founds_its_subject_but_not_its_headings():
    found = cast(bible="# The Thaw\n\n## Characters\n\n### Nadia Brill\n\n#### Looks\n\nWho is she? A pilot.")
    assert [(entity.name, entity.noun, entity.in_bible) for entity in found.entities.values()] == [
        ("Nadia Brill", "pilot", True)
    ]


def test_a_style_sheet_puts_the_surname_first():
    assert (
        cast("Nadia sighed.", bible="# Characters\n\nBrill, Nadia: a pilot").named("Nadia").name
        == "Nadia Brill"
    )


def test_a_note_gives_a_nickname():
    found = cast("We waited for Sparks.", bible="# Nadia Brill\n\nNickname: Sparks")
    assert found.named("Sparks").name == "Nadia Brill"


def test_a_cue_is_the_person_whom_the_action_introduces():
    script = "INT. HANGAR - DAY\n\nNADIA BRILL, 40, a tired pilot, kicks a tyre.\n\nNADIA (V.O.)\nFlat.\n"
    assert list(cast(script=script).entities) == ["Nadia Brill"]


@pytest.mark.parametrize(
    ("text", "bible", "narrator"),
    [
        ("I woke late.", "# Nadia Brill\n\nRole: narrator", "Nadia Brill"),
        ("I woke late.", "Nadia Brill tells it. The narrator is Nadia.", "Nadia Brill"),
        ("“I'm Nadia,” I said.", None, "Nadia"),
        ("I hid.\n\n“Come out, Nadia,” said Leo.\n\nI stayed.\n\n“Please, Nadia.”", None, "Nadia"),
        ("I woke late. Then Nadia rang.", "# Nadia Brill\n\nAge: 40", NARRATOR),
    ],
)
def test_who_narrates(text, bible, narrator):
    assert cast(text, bible=bible).narrator.name == narrator


def often(text, times=12):
    return "\n\n".join([text] * times)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("We met Tall Leo Ferrar. We thanked Leo Ferrar.", ["Tall Leo Ferrar", "Leo Ferrar"]),
        ("We met Mary Ann Ferrar. We thanked Mary Ann.", ["Mary Ann Ferrar", "Mary Ann"]),
        ("We met Lucy de Quenby. We thanked Madame de Quenby.", ["Lucy de Quenby", "Madame de Quenby"]),
        (
            "We met Teodor Brill, and later Teo Brill.\n\n" + often("Then Teo sighed."),
            ["Teo", "Teodor Brill"],
        ),
        (often("Then Quenby sighed.") + " We saw Boss Quenby and Leo Quenby.", ["Boss Quenby", "Leo Quenby"]),
        (
            "I, Nadia Brill, was home. So was Lucy Brill.\n\n"
            + often("“Come in, Miss Brill,” said Leo to me. I sat."),
            ["Nadia Brill", "Miss Brill"],
        ),
    ],
)
def test_a_long_book_names_one_person_in_many_ways(text, names):
    found = cast(text)
    assert found.by_name[name_of(names[0])] == found.by_name[name_of(names[1])]


def test_two_who_are_both_told_of_are_not_a_name_and_its_nickname():
    found = cast("We met Margaret Ferrar.\n\n" + often("Then Margaret sighed, and Peggy laughed."))
    assert found.named("Peggy") != found.named("Margaret")


def test_a_chapter_title_makes_no_name():
    found = cast("How Nadia Crossed the River\n\nThen Nadia sighed.")
    assert found.named("Nadia").name == "Nadia"


def test_dialect_that_opens_speeches_makes_no_name():
    assert cast(often("“Yow knows best,” said Leo.")).named("Yow") is None


def test_a_name_with_an_article_may_be_someones():
    found = cast(often("“Hello,” said the Tinker Toy.", 3) + " We boarded the Merganser.")
    assert (found.named("Tinker Toy").kind, found.named("Merganser").kind) == (Kind.PERSON, Kind.THING)


def test_one_who_wags_and_never_speaks_is_an_animal():
    text = "Then Bruno wagged his tail. Nadia wiped Bruno's paws. “Sit,” barked Leo. “Stay,” Leo barked."
    found = cast(text)
    assert (found.named("Bruno").kind, found.named("Leo").kind) == (Kind.ANIMAL, Kind.PERSON)
