import pytest

from continuity_ls.findings import Keep
from tests.stories import check, read, repaired

ONLY_CHILD = "Greta is an only child."
SERGEANT = "# Owen Pike\nRank: Sergeant"


@pytest.mark.parametrize(
    ("bible", "text"),
    [
        ("Bruno is Greta's uncle.", "Greta waved to «her cousin Bruno»."),
        ("Bruno is Greta's uncle.", "«Greta, Bruno's daughter», was late."),
        ("Bruno is Greta's uncle.", '"Come in, «Grandpa Bruno»," said Greta.'),
        ("Greta and Nils are siblings.", "Greta introduced «her husband, Nils»."),
        ("Greta is married to Nils.", "«Nils was Greta's brother»."),
        ("# Greta\nParents: Ilse and Anton", "«Greta's uncle Anton» poured the tea."),
        ("# Greta\n## Relationships\n- Nils: older brother", "Greta hugged «her cousin Nils»."),
        ("# Nils\nRelationship to Greta: brother", "Greta hugged «her cousin Nils»."),
        ("Nils is Greta's fiancé.", "«Greta's husband Nils» snored."),
        ("Nils is Greta's brother.", "«Nils was the tallest of Greta's cousins»."),
        ("Nils is Greta's brother.", "«Nils, Greta's sister's boy», was late."),
        ("Ilse is Nils's aunt.", "«Ilse gave birth to Nils» in a barn."),
    ],
)
def test_two_people_related_two_ways(bible, text):
    check(text, bible=bible, code="relationship")


def test_what_follows_from_two_relations():
    bible = "Ilse is Greta's mother. Bruno is Ilse's brother."
    (alarm,) = check("«Greta's cousin Bruno» was waiting.", bible=bible)
    assert len(alarm.evidence) == 2
    check("Greta's uncle Bruno was waiting.", bible=bible)


@pytest.mark.parametrize(
    ("bible", "text"),
    [
        ("Bruno is Greta's uncle.", "Bruno treated Greta like a daughter."),
        ("Bruno is Greta's uncle.", '"If anyone asks, Bruno is my father," said Greta.'),
        ("Bruno is Greta's uncle.", "Greta's mother's brother, Bruno, was late."),
        ("Bruno is Greta's stepfather.", "Greta's father, Bruno, was late."),
        ("Nils is Greta's fiancé.", "After the wedding they drove north. Greta's husband Nils slept."),
    ],
)
def test_relations_that_agree(bible, text):
    check(text, bible=bible)


def test_a_relation_is_repaired_either_way():
    story = {"chapters": ["Greta waved to her cousin Bruno."], "bible": "Bruno is Greta's uncle."}
    assert repaired(**story) == "Greta waved to her uncle Bruno."
    assert repaired(**story, keep=Keep.PROSE) == "Bruno is Greta's cousin."


@pytest.mark.parametrize(
    ("bible", "text"),
    [
        (ONLY_CHILD, "Greta had borrowed «her brother»'s car."),
        ("# Greta\nSiblings: none", "«Greta's sister» was late again."),
        ("Greta grew up without brothers or sisters.", "Greta phoned «her sister»."),
        ("Oskar is childless.", "Oskar fetched «his son» from school."),
        ("Oskar is childless.", "Oskar fetched «his two boys» from school."),
        ("Oskar has one child, a girl.", "Oskar fetched «his son» from school."),
        ("Oskar has two daughters.", "Oskar fetched «his son» from school."),
        ("Oskar has never married.", "Oskar had drunk less since «his divorce»."),
        ("Oskar is a lifelong bachelor.", "«Oskar's wife» answered the door."),
        ("Oskar is a widower.", "«Oskar had never been married»."),
        ("Oskar has two daughters.", "Oskar kissed «his three daughters»."),
        ("Oskar has one child, a son.", "Oskar wrote to «his daughter»."),
    ],
)
def test_a_family_of_another_size(bible, text):
    check(text, bible=bible, code="relationship")


@pytest.mark.parametrize(
    ("bible", "text"),
    [
        (ONLY_CHILD, "Greta wished she had a sister."),
        (ONLY_CHILD, "Lise was like a sister to Greta."),
        (ONLY_CHILD, "Greta's sister-in-law rang."),
        (ONLY_CHILD, "Greta met her mother's sister."),
        ("Greta has never married.", "The clerk took Nils for Greta's husband."),
        ("Greta has no children.", "Greta called the pupils her children."),
        ("Oskar has three sons.", "Oskar's two eldest sons came."),
        ("Oskar has three sons.", "Oskar's two sons in Bergen wrote every week."),
    ],
)
def test_relatives_who_are_not_had(bible, text):
    check(text, bible=bible)


def test_a_rank_stands_for_its_only_holder():
    check("Bishop Falk had three daughters.", "The bishop kissed «his only daughter».")


def test_a_couple_has_the_same_children():
    check("Ilse is Oskar's wife. Ilse called her three daughters.", "Greta liked «Oskar's only daughter».")


def test_a_family_that_is_lied_about():
    check("Oskar told the clerk that he was a bachelor, a lie.", bible="Oskar is a widower.")


def test_talk_of_marriage_is_no_wedding():
    check('"I am married to the sea," said Oskar.', "«Oskar's wife» came in.", bible="Oskar is a bachelor.")


@pytest.mark.parametrize(
    ("before", "text"),
    [
        ("Ilse was a widow.", '"«My husband» is waiting in the car," said Ilse.'),
        ("Ilse was divorced.", "Ilse telephoned «her husband»."),
        ("Ilse had no family at all.", '"«My sister» has sent a cake," said Ilse.'),
    ],
)
def test_a_living_relative_of_one_who_has_none(before, text):
    check(before, text, code="relationship")


@pytest.mark.parametrize(
    "text",
    [
        '"My sister built this house," said Ilse.',
        '"My sister lies in the churchyard," said Ilse.',
        "Ilse's sister had always carved.",
    ],
)
def test_one_who_is_alone_may_speak_of_the_dead(text):
    check("Ilse had no living relatives.", text)


def test_one_who_is_divorced_may_marry_again():
    def is_queried(*between):
        findings = read("Ilse was divorced.", *between, "Ilse telephoned her husband.").report.findings
        return any("living husband" in finding.message for finding in findings)

    assert is_queried()
    assert not is_queried("Ilse married Anton in May.")


def test_the_other_side_of_the_family():
    check("«Bruno was Greta's father's brother».", bible="Bruno is Greta's mother's brother.")
    check("Bruno was Greta's maternal uncle.", bible="Bruno is Greta's mother's brother.")


def test_a_second_father():
    check("«Greta was Bruno's daughter».", bible="Greta is Anton's daughter. Bruno is a baker.")
    check("Greta was Ilse's daughter.", bible="Greta is Anton's daughter.")


def test_an_employer_who_is_once_an_aunt():
    before = "Greta took the post up to her employer, Mrs Falk."
    check(before, "«Mrs Falk, Greta's aunt», was asleep.", code="relationship")
    check(before, "Mrs Falk, Greta's aunt, was asleep.", "Greta woke her aunt.")


def test_kinship_that_is_denied_later():
    check("«Bruno was no relation to Greta».", bible="Bruno is Greta's uncle.")


def test_an_only_brother_who_is_once_the_younger():
    before = "Greta wrote to her elder brother.", "Greta missed her elder brother."
    check(*before, "Greta rang «her younger brother».")
    check(*before, "Greta rang her younger brother.", "Greta loved her brothers.")


def test_a_wedding_explains_a_husband():
    check("Greta had never married.", "Greta married Nils in June.", "Greta's husband snored.")


def test_a_count_is_repaired():
    assert repaired("Oskar had five sons.", bible="Oskar has three sons.") == "Oskar had three sons."


@pytest.mark.parametrize(
    ("bible", "text"),
    [
        ("Greta is the youngest of three sisters.", "«Greta's younger sister» had taken the room."),
        ("Greta is older than Nils.", "«Greta's big brother Nils» met her at the gate."),
        ("Nils is Greta's older brother.", "«Nils, four years Greta's junior», came last."),
        ("Nils is Greta's older brother.", "«Greta was born a year before Nils»."),
        ("Greta is the eldest of four.", "«Greta, the baby» of the family, came last."),
        ("Nils is Greta's brother. Nils is the eldest.", "«Greta was the firstborn»."),
        ("Greta and Nils are twins.", "«Nils was three years older than Greta»."),
    ],
)
def test_the_elder_and_the_younger(bible, text):
    check(text, bible=bible, code="relationship")


def test_one_may_have_both_older_and_younger_siblings():
    check("Greta's younger sister had taken the room.", bible="Greta has an older sister.")


def test_seniority_is_repaired():
    fixed = repaired("Greta's older brother Nils waved.", bible="Nils is Greta's younger brother.")
    assert fixed == "Greta's younger brother Nils waved."


def test_a_rank_that_changes():
    check("«Constable Pike» looked up.", bible=SERGEANT, code="relationship")
    check("Corporal Haines lit the stove.", "«Sergeant Haines» put it out.", code="relationship")
    assert repaired("Constable Pike looked up.", bible=SERGEANT) == "Sergeant Pike looked up."


@pytest.mark.parametrize(
    "text",
    [
        "Pike was promoted in May. Inspector Pike had an office now.",
        "His father, Colonel Pike, had served abroad.",
        '"You will be Inspector Pike one day," she said.',
        "Detective Sergeant Pike looked up.",
    ],
)
def test_a_rank_that_is_explained(text):
    check(text, bible=SERGEANT)


def test_strangers_who_have_met():
    check("«Greta had known Anton for years».", bible="Greta and Anton have never met.")
    check("Anton shook Greta's hand.", "«Greta had never met Anton».")


def test_strangers_who_are_friends():
    check("Greta wrote to her friend Anton.", "«Greta had never met Anton».", code="relationship")


def test_strangers_who_have_talked():
    talk = '"Sit down, Anton," said Greta.\n\n"Thank you, Greta," said Anton.'
    check(talk, "«Greta had never met Anton before».", code="relationship")


def test_strangers_may_meet():
    check("Greta met Anton on the ferry.", "Greta greeted Anton.", bible="Greta has never met Anton.")


def test_we_includes_the_narrator():
    check("I married late. We have no children.", "I drove «our daughter» to the station.")


def test_counted_children_are_taken_for_granted():
    check("Odile came north to be nurse to Jed Corliss's two sons.", "«Jed Corliss's four sons» were rude.")


def test_one_who_is_no_relation_is_no_brother():
    check(
        "«Odile's brother Jed» came down to breakfast.",
        bible="# Jed Corliss\n\nNo relation to Odile Ferrant.",
    )


def test_a_note_may_deny_kinship_with_whom_it_last_named():
    check(
        "«Jed, Odile's uncle», came in.",
        bible="# Jed Corliss\n\nOdile Ferrant's neighbour. They are not related.",
    )


def test_those_who_are_no_relation_may_marry():
    check(
        "Odile's husband Jed came down to breakfast.", bible="# Jed Corliss\n\nNo relation to Odile Ferrant."
    )


def test_a_godfather_is_no_father():
    check(
        "«Jed, Odile's father», came down to breakfast.", bible="# Jed Corliss\n\nOdile Ferrant's godfather."
    )


def test_a_godfather_may_be_an_uncle():
    check("Jed, Odile's uncle, came down to breakfast.", bible="# Jed Corliss\n\nOdile Ferrant's godfather.")
