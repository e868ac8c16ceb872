from canon_store import (
    FIRST,
    Branch,
    Canon,
    Change,
    Entity,
    Fact,
    Moment,
    Observation,
    Timeline,
    Window,
    classify,
)

RELEASES = Timeline(branches={"lts": Branch("lts", (2,)), "hotfix": Branch("hotfix", (4,), parent="lts")})
SPECIFICATION = Canon(
    [Entity("Gateway", aliases=frozenset({"the proxy"}))],
    [
        Fact("Gateway", "protocol", "HTTP", ()),
        Fact("Gateway", "port", "80", (), Window((1,), (3,))),
        Fact("Gateway", "port", "443", (), Window((3,))),
        Fact("Gateway", "support", "extended", (), Window((2,)), branch="lts"),
    ],
    RELEASES,
)


def values(moment):
    return {fact.value for fact in SPECIFICATION.in_force(moment)}


def verdicts(*history, **options):
    seen = [each if isinstance(each, Observation) else Observation(each) for each in history]
    return " ".join(ruling.verdict for ruling in classify(seen, **options))


def test_a_window_holds_its_start_and_not_its_end():
    assert values(Moment.at((1,))) == {"HTTP", "80"}
    assert values(Moment.at((3,))) == {"HTTP", "443"}


def test_only_what_holds_throughout_an_interval_binds_it():
    assert values(Moment(FIRST, (2,))) == {"HTTP"}


def test_a_branch_inherits_what_was_true_at_its_fork():
    assert values(Moment.at((5,), "lts")) == {"HTTP", "80", "extended"}
    assert values(Moment.at((5,), "hotfix")) == {"HTTP", "80", "extended"}


def test_an_entity_answers_to_its_aliases():
    assert [entity.name for entity in SPECIFICATION.find("The Proxy")] == ["Gateway"]


def test_each_kind_of_difference_has_its_verdict():
    changes = (Change.TEMPORARY, Change.HEDGED, Change.UNEXPLAINED, Change.EXPLAINED)
    history = ["a", "a", *(Observation("b", change) for change in changes), "b"]
    assert verdicts(*history) == "new consistent temporary ambiguous drift expected consistent"


def test_the_third_drift_in_a_row_to_one_value_is_promoted():
    assert verdicts(*"abbbb") == "new drift drift promoted consistent"
    assert "promoted" not in verdicts(*"abbabbcb")


def test_repetition_never_overrules_an_authority():
    assert verdicts(Observation("a", authoritative=True), *"bbb") == "new drift drift drift"
