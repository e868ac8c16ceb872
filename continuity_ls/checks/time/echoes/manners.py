"""How a time is put: as news, as something known, as a plan."""

from continuity_ls.checks.time.echoes.contrasts import Signs
from continuity_ls.checks.time.echoes.topics import topic
from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.time.mentions import Timed
from continuity_ls.reading.readers.time.present import Manner, Now, is_dateline
from continuity_ls.reading.readers.time.steps import Step
from continuity_ls.story.story import Story, derived

_LEADS, _TAILS = lexicon.groups("echoes", "leads"), lexicon.groups("echoes", "tails")
_REPEATING, _RESCHEDULING = (lexicon.words("occasions", name) for name in ("repeating", "rescheduling"))
_TENSES = {"VBD": "past", "VBN": "past", "VBZ": "present", "VBP": "present"}


@derived
def manner(story: Story, timed: Timed, side: str) -> Signs:
    word, stance = timed.token, timed.stance
    claims = [claim for claim in word.passage.claims if claim.token.sentence is word.sentence]
    marks = [claim for claim in claims if claim.token is word and isinstance(claim, Now | Step)]
    is_present = any(isinstance(mark, Now) and mark.manner is not Manner.MOVED_TO for mark in marks)
    found = {
        frame(timed): True,
        "said": word.quoted,
        "said of the past": word.quoted and tense(timed) == "past",
        "looks back": stance.earlier,
        "is supposed": stance.supposed,
        "is not so": not stance.given.trust,
        "is denied": stance.negated,
        "is an answer": len(topic(story, timed).sentences) > 1,
        "is a dateline": is_dateline(word.passage),
        "moves the story on": bool(marks) and not is_present,
        "is the present": is_present,
        "is again": word.sentence.has(_REPEATING),
        "is put right": word.sentence.has(_RESCHEDULING),
        "is one of several": sum(claim.subject == timed.subject for claim in claims) > 1,
        "is stressed": timed.length is not None and word.word(-1) in ("whole", "full", "long", "solid"),
        "comes first": timed.span.start <= word.sentence.tokens[0].end + 1,
    }
    return {f"{side} {name}": 1 for name, is_so in found.items() if is_so}


def tense(timed: Timed) -> str:
    verb = syntax.verb_of(timed.token)
    if timed.stance.modal in ("will", "shall", "would") or timed.token.word(1) in ("left", "more"):
        return "to come"
    if timed.stance.earlier:
        return "over"
    return _TENSES.get(syntax.finite(verb).tag, "no tense")


def frame(timed: Timed) -> str:
    """The part that a time plays in its clause: "for" a while, so long "ago"."""
    words = timed.length.words if timed.length else timed.hour.words if timed.hour else (timed.token,)
    first, last = min(words, key=order), max(words, key=order)
    if timed.length and last.word(1) in _TAILS:
        return _TAILS[last.word(1)]
    if timed.value.endswith("days") and timed.date:
        return "every"
    lead = next((first.word(-step) for step in (1, 2, 3) if first.word(-step) in _LEADS), "")
    return f"{_LEADS.get(lead, 'bare')} {'length' if timed.length else 'time'}"
