import pytest

from continuity_ls.workspace.documents import Form, Role
from continuity_ls.workspace.snapshot import assemble
from tests.workspace.reading import NOTE, STORY, document, fields, paragraphs, placed, texts


@pytest.mark.parametrize(
    "note",
    [
        "Age: 31\nEyes: grey",
        "- **Age**: 31\n- **Eyes:** grey",
        "**Age:** 31 | **Eyes:** grey",
        "Age:: 31\n**Eyes**:: grey",
        "[Age:: 31] (Eyes:: grey)",
        "## Age: 31\n## Eyes: grey",
        "Age - 31\nEyes = grey",
        "---\nAge: 31\nEyes: 'grey'\ntags: [cast]\nHair:\n---\n",
        "| Field | Value |\n|---|---|\n| Age | 31 |\n| Eyes | grey |",
        "Age | 31\n--- | ---\nEyes | grey",
        "> [!infobox]+\n> | | |\n> |-|-|\n> | **Age** | 31 |\n> | **Eyes** | [[Colours|grey]] |",
    ],
)
def test_fields_in_every_shape(note):
    assert fields(note) == ["Age: 31", "Eyes: grey"]


@pytest.mark.parametrize(
    "note",
    [
        "# Osk\n\nAge: 50",
        "Osk:\n- Age: 50",
        "Osk:\nAge: 50",
        "- Osk\n  - Age: 50",
        "Osk\nAge: 50",
        "Eyes: blue\nOsk\nAge: 50",
        "**Osk**\n\nAge: 50",
        "Name: Osk\nAge: 50",
        "Osk: a ferryman. Age: 50",
        "| Name | Age |\n|--|--|\n| Osk | 50 |",
        "| | Brisa | Osk |\n|--|--|--|\n| Age | 31 | 50 |",
        "---\nOsk:\n  Age: 50\n---",
    ],
)
def test_the_trail_leads_to_whom_a_field_is_about(note):
    assert fields(note)[-1] == "Osk > Age: 50"


@pytest.mark.parametrize(
    ("note", "read"),
    [
        ("How old is she? 31.", "How old is she?: 31."),
        ("How old is she?\n31.", "How old is she?: 31."),
        ("**Holt, Brisa.** Ferry pilot.", "Holt, Brisa: Ferry pilot."),
        ("**Brisa** — pilot", "Brisa: pilot"),
        ("- **1987** — The flood", "1987: The flood"),
    ],
)
def test_lead_ins_and_questions_are_labels(note, read):
    assert fields(note) == [read]


@pytest.mark.parametrize(
    "note",
    ["**Brisa** is a pilot.", "She leaves at 6:30 each day.", "She rows well - better than her father did."],
)
def test_a_sentence_is_no_field(note):
    assert [paragraph.form for paragraph in paragraphs(document(note, "bible/a.md"))] == [Form.PROSE]


@pytest.mark.parametrize(
    "value",
    [
        "",
        "TBD",
        "???",
        "grey?",
        "Not specified",
        "N/A",
        "`=this.eyes`",
        "INPUT[text:eyes]",
        "<% tp.eyes %>",
        "~~blue~~",
    ],
)
def test_placeholders_and_queries_are_not_facts(value):
    assert texts(f"Age: 31\nEyes: {value}\nTODO: give her a scar\n- [ ] Kill her off", "bible/a.md") == ["31"]


def test_a_list_in_front_matter_gives_a_field_for_each_item():
    assert fields("---\nname: Brisa Holt\naliases: [Bri, the pilot]\n---\n") == [
        "Brisa Holt > name: Brisa Holt",
        "Brisa Holt > aliases: Bri",
        "Brisa Holt > aliases: the pilot",
    ]


def test_lines_are_paragraphs_unless_wrapped():
    wrapped = "Brisa has worked the ferry since the winter of\nthe flood, and has never been late."
    assert texts("She rows.\nShe sings.", "bible/a.md") == ["She rows.", "She sings."]
    assert texts(wrapped, "bible/a.md") == [wrapped.replace("\n", " ")]


def test_a_span_can_take_in_the_label():
    read = document("# Brisa\n\n- Eyes: grey\n", "bible/a.md")
    start, block = placed(read)[-1]
    begin, end = block.source(-1, 4)
    assert read.text[start + begin : start + end] == "Eyes: grey"


@pytest.mark.parametrize("separator", ",;\t|")
def test_a_cast_list_with_any_separator(separator):
    text = 'Cast,,\r\n\r\nName,Age,Notes\r\nOsk,50,"tall# ""Beanpole"""\r\n'.replace(",", separator)
    assert fields(text.replace("#", ","), "notes/cast.csv") == [
        "Name: Osk",
        "Osk > Age: 50",
        "Osk > Notes: tall, “Beanpole”",
    ]


def test_yaml_aliases_are_not_multiplied():
    levels = "".join(f"k{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30))
    assert fields(f"k0: &a0 word\n{levels}", "bible/cast.yaml") == ["k0: word"]


@pytest.mark.parametrize(
    "text",
    [
        f"# Characters\n\n## Brisa\n{NOTE}\n# Chapter 1\n\n{STORY}",
        f"NOTES\n\n{NOTE}\nChapter One\n\n{STORY}",
        f"{NOTE}\nChapter One\n\n{STORY}",
        f"# Chapter 1\n\n{STORY}\n# Notes\n\n{NOTE}",
    ],
)
@pytest.mark.parametrize("file", ["Slack Water.md", "story and notes.txt"])
def test_one_file_may_hold_notes_and_story(text, file):
    notes, story = assemble({file: text}).documents
    assert (notes.role, story.role) == (Role.BIBLE, Role.MANUSCRIPT)
    assert [p.text for p in paragraphs(notes) if p.label] == ["31", "grey"]
    assert [p.form for p in paragraphs(story)] == [Form.HEADING, Form.PROSE, Form.PROSE]
