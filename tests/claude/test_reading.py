"""What Claude is shown, and what becomes of its answers."""

from tests.claude.conftest import FACT, NOTE, ONE, SLIP, TWO
from tests.claude.service import answering, calling, saying

FOUND = [("claude", SLIP)]
NOTHING = {"entities": [], "events": [], "branches": [], "facts": []}


def facts_shown(service, words):
    """What the judge of the passage with these words was given."""
    return [r.part("facts") for r in service.sent("judge") if words in r.part("passage")][-1]


def contradiction(**fields):
    usual = {"quote": SLIP, "facts": [1], "other_quote": "", "kind": "attribute", "subject": "Maren"}
    return answering(contradictions=[usual | {"message": "No.", "confidence": 0.9} | fields])


def test_a_contradiction_with_the_bible_is_found_with_its_evidence(author, service):
    status, printed, said = author.claude("check")
    (finding,) = printed["findings"]
    assert (status, finding["engine"], finding["file"], finding["quote"]) == (1, "claude", TWO, SLIP)
    assert [(place["file"], place["quote"]) for place in finding["evidence"]] == [(NOTE, FACT)]
    assert f"Claude calls: {len(service.requests)}." in said
    assert all("cache_control" in request["system"][0] for request in service.requests)
    small, large = ({r["model"] for r in service.sent(prompt)} for prompt in ("extract", "judge"))
    assert small.isdisjoint(large)
    assert all(request["output_config"]["format"]["schema"] for request in service.sent("judge"))


def test_canon_is_searched_added_to_and_reviewed(author, service, model):
    def building(request):
        planned = model.facts[0] | {"line": 2, "holds": "planned"}
        turns = [
            calling("search_canon", names=["maren"]),
            calling("add_to_canon", facts="many"),
            calling("add_to_canon", **NOTHING | {"facts": [planned]}),
            calling("add_to_canon", **NOTHING | {"facts": [planned | {"holds": "throughout"}]}),
            saying("Done."),
        ]
        return request.prompt == "canon" and turns[len(request["messages"]) // 2]

    service.interfere = building
    assert author.found() == FOUND
    searched, refused, added, mended = (m["content"][0] for m in service.sent("canon")[-1]["messages"][2::2])
    assert "entity: Maren Holt" in searched["content"] and refused["is_error"]
    assert "Maren, drink: loathes spirits; planned" in added["content"] and "planned" not in mended["content"]


def test_the_canon_loop_is_bounded(author, service):
    service.fail(calling("search_canon", names=["Maren"]), "canon")
    status, _, said = author.claude("check")
    assert (status, len(service.sent("canon"))) == (2, 6) and "after 6 turns" in said


def test_a_note_that_seems_to_say_nothing_is_asked_about_once_more(author, service):
    service.interfere = lambda r: r.prompt == "canon" and "empty lists" not in r.text and saying("Nothing.")
    assert author.found() == FOUND


def test_an_endpoint_that_ignores_tools_does_not_pass_for_an_empty_bible(author, service):
    service.fail(saying("What a fine note."), "canon")
    assert (author.claude("check")[0], len(service.sent("canon"))) == (2, 2)


def test_one_scene_is_judged_against_the_claims_of_an_earlier_one(author, service, model):
    model.knows("rowed across the sound", "Tobias", "crossing", "by boat", kind="event")
    model.objects("had come by the bridge", "rowed across the sound", "Tobias", "event")
    author.edit(TWO, "The lamp was lit.", "Tobias had come by the bridge.")
    assert author.found() == [("claude", "had come by the bridge"), *FOUND]


def test_a_history_finds_what_no_scene_had_room_for(author, service, model, monkeypatch):
    monkeypatch.setattr("continuity_ls.claude.judging._LARGEST_REQUEST", 100)
    for quote in ("rowed across the sound", "had come by the bridge"):
        model.knows(quote, "Tobias", "way across", quote, kind="event")
    model.objects("had come by the bridge", "rowed across the sound", "Tobias", "event")
    author.edit(TWO, "The lamp was lit.", "Tobias had come by the bridge.")
    assert author.found() == [("claude", "had come by the bridge")]
    assert [request.part("subject") for request in service.sent("history")] == ["Tobias"]


def test_a_fact_that_is_not_in_force_is_absent_from_the_request(author, service, model):
    author.edit(NOTE, "Eyes: grey", "Maren sells the ferry in the Auction, in chapter 2.")
    author.save("manuscript/03.md", "# Chapter 3\n\nMaren walked along the shore.\n")
    model.events.append({"name": "Auction", "is_backstory": False, "chapter": 2})
    model.knows("sells the ferry", "Maren", "ferry", "sold", holds="from_event", start_event="Auction")
    model.facts[0]["end_event"] = "Auction"
    author.found()
    before, after = facts_shown(service, SLIP), facts_shown(service, "along the shore")
    assert FACT in before and "ferry" not in before
    assert FACT not in after and "sells the ferry" in after
    windows = {fact["attribute"]: fact["since"] for fact in author.claude("canon")[1]["facts"]}
    assert (windows["drink"], windows["ferry"]) == ("until chapter 2", "since chapter 2")


def test_a_fact_ends_where_its_successor_is_narrated(author, service, model):
    author.edit(NOTE, "Eyes: grey", "Maren owns the ferry until the Auction. Then she is boatless.")
    author.edit(ONE, "The oars creaked.", "Maren signed the boat away.")
    model.events.append({"name": "Auction", "is_backstory": False, "chapter": None})
    model.knows("owns the ferry", "Maren", "ferry", "hers", end_event="Auction")
    model.knows("is boatless", "Maren", "ferry", "sold", holds="from_event", start_event="Auction")
    model.knows("signed the boat away", "Maren", "ferry", "sold", is_change=True)
    author.found()
    during, after = facts_shown(service, "signed"), facts_shown(service, SLIP)
    assert "(bible, until “Auction”) Maren Holt, ferry: hers" in during
    assert "boatless" in after and "ferry: hers" not in after


def test_a_flashback_is_not_judged_against_what_came_later(author, service, model):
    author.edit(ONE, "The oars creaked.", "Maren pawned her fiddle.")
    author.edit(TWO, "The lamp was lit.", "A child again, Maren tuned the fiddle.")
    model.knows("pawned her fiddle", "Maren", "fiddle", "pawned", kind="object", is_change=True)
    model.asides.append({"first_words": "A child again", "last_words": "the fiddle", "time": "flashback"})
    author.found()
    assert "pawned" not in facts_shown(service, "tuned") and FACT in facts_shown(service, "tuned")
    assert "pawned" in facts_shown(service, SLIP)


def test_a_dream_does_not_hide_the_rest_of_its_paragraph(author, service, model):
    author.edit(TWO, "Maren sat by", "Night fell at last. Maren grew wings. She flew at last. Maren sat by")
    model.knows("grew wings", "Maren", "wings", "two")
    model.knows("sat by the stove", "Maren", "seat", "stove")
    model.asides.append({"first_words": "Maren grew", "last_words": "at last", "time": "dream"})
    model.knows("She flew", "Maren", "flight", "able")
    assert author.found() == FOUND
    attributes = {fact["attribute"] for fact in author.claude("canon")[1]["facts"]}
    assert attributes & {"wings", "flight", "seat"} == {"seat"}


def test_a_branch_keeps_its_facts_to_itself(author, service, model):
    author.save("bible/exile.md", "---\nbranch: exile\nfrom: chapter 1\n---\n\nMaren keeps goats.\n")
    author.save("manuscript/03.md", "# Chapter 3\n\n<!-- branch: exile -->\n\nMaren climbed the hill.\n")
    model.knows("keeps goats", "Maren", "work", "goatherd", branch="exile")
    author.found()
    assert "goats" not in facts_shown(service, SLIP)
    assert "goats" in facts_shown(service, "climbed") and FACT in facts_shown(service, "climbed")


def test_what_both_engines_find_is_shown_once(author, model):
    author.edit(TWO, "The lamp was lit.", "Maren closed her brown eyes.")
    model.knows("Eyes: grey", "Maren", "eye colour", "grey")
    model.objects("her brown eyes", "eye colour", "Maren")
    assert [engine for engine, _ in author.found()] == ["offline", "claude"]
    assert [fact["value"] for fact in author.claude("canon")[1]["facts"]] == ["loathes spirits", "grey"]


def test_two_slips_in_one_paragraph_against_one_note_are_both_shown(author, model):
    author.edit(NOTE, f"{FACT}.", f"{FACT} and shuns any fire.")
    model.knows("shuns any fire", "Maren", "fear", "fire")
    model.objects("sat by the stove", "shuns any fire", "Maren")
    assert author.found() == [("claude", "sat by the stove"), *FOUND]


def test_a_dismissal_holds_through_an_edit(author):
    (finding,) = author.claude("check")[1]["findings"]
    assert author.claude("dismiss", "--id", finding["id"])[0] == 0
    author.edit(TWO, "sat by", "sprawled by")
    assert (author.found(), author.found("--all")) == ([], FOUND)


def test_its_facts_are_in_canon_with_their_quotes(author):
    facts = author.claude("canon", "--about", "Maren")[1]["facts"]
    assert ("loathes spirits", FACT) in [(fact["value"], fact["evidence"][0]["quote"]) for fact in facts]


def test_a_quote_is_found_whatever_its_spacing_and_marks(author, service):
    service.interfere = lambda r: (
        r.prompt == "judge" and SLIP in r.text and contradiction(quote='"Savoured  the')
    )
    assert author.found() == [("claude", "savoured the")]


def test_a_finding_with_invented_evidence_is_dropped(author, service):
    service.fail(contradiction(facts=[0, 99], other_quote="she signed the pledge"), "judge")
    assert author.found() == []


def test_a_finding_whose_words_cannot_be_placed_is_on_its_scenes_first_line(author, service):
    service.interfere = lambda r: r.prompt == "judge" and SLIP in r.text and contradiction(quote="drank gin")
    (finding,) = author.claude("check")[1]["findings"]
    assert (finding["file"], finding["start"]["line"]) == (TWO, 1)


def test_a_claim_with_an_invented_quote_is_no_fact(author, service, model):
    invented = model.facts[0] | {"quote": "owned a parrot", "value": "parrot"}
    service.fail(answering(claims=[invented], asides=[], references=[], setups=[]), "extract")
    assert "parrot" not in str(author.claude("canon")[1])
