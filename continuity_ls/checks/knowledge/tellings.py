"""Whether an earlier scene gives someone the very thing that they later do not know."""

from itertools import takewhile

from continuity_ls.checks.knowledge.traces import HALF, Trace, follows, informed, is_present
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.entities import NARRATOR
from continuity_ls.reading.readers.limits.bans import individual
from continuity_ls.reading.readers.limits.terms import after
from continuity_ls.reading.readers.secrets.gist import stem
from continuity_ls.reading.readers.secrets.ignorance import Ignorance, meant_by
from continuity_ls.reading.signs import says
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story

_ANSWERS: dict[str, str] = lexicon.data("knowledge")["answers"]
_LEARNING, _IMPARTING = lexicon.words("knowledge", "learning"), lexicon.words("knowledge", "imparting")
_UNSEEN, _OUT_OF_EARSHOT = lexicon.words("knowledge", "unseen"), lexicon.words("knowledge", "absent")
_COMPANY, _WITNESSING = lexicon.words("knowledge", "company"), lexicon.words("knowledge", "witnessing")
_DATING = lexicon.words("knowledge", "parts") | {"until", "after", "when", "once", "later", "by"}


def tells(story: Story, trace: Trace, surprise: Ignorance) -> bool:
    is_the_same = _is_the_same(trace, surprise) or _is_told_outright(trace, surprise)
    if not (is_the_same and _is_stated(trace.first, surprise)):
        return False
    if trace.passage.in_bible:
        return _knows_from_the_start(trace, surprise.subject)
    return (
        trace.passage.setting.order < surprise.passage.setting.order
        and _takes_in(story, trace, surprise.subject)
        and follows(story, trace.first, surprise.token)
    )


def _is_the_same(trace: Trace, surprise: Ignorance) -> bool:
    if not trace.is_telling or (surprise.is_plain and trace.share < 1):
        return False
    if surprise.question:
        is_whole = trace.share == 1 and surprise.is_spelt_out and _concerns(trace, surprise)
        return is_whole and _answers(trace, surprise.question) and not _is_slight(surprise)
    return len(surprise.gist) > 1 or _is_one_word_enough(trace, surprise)


def _is_told_outright(trace: Trace, surprise: Ignorance) -> bool:
    """Where the narration has them told "that…" in so many words, fewer of those words need match."""
    is_enough = trace.share == 1 or (trace.share >= HALF and not (surprise.is_plain or surprise.about))
    if not (is_enough and trace.is_rare and surprise.is_spelt_out and _concerns(trace, surprise)):
        return False
    clauses = (word for word in (trace.first, *trace.first.ancestors()) if word.dep == "ccomp")
    verbs = (clause.head for clause in clauses if not clause.head.quoted and clause.head.i < clause.i)
    is_told = any(_is(who, surprise.subject) for verb in verbs for who in informed(verb))
    return is_told and (trace.share == 1 or _is_crux(trace, surprise))


def _is_crux(trace: Trace, surprise: Ignorance) -> bool:
    """To be told of the farm is not to be told that it is sold."""
    verbs = {stem(word) for word in surprise.matter if word.is_verb or word.dep in ("acomp", "attr")}
    return verbs & surprise.gist <= {stem(word) for word in trace.words}


def _is_slight(surprise: Ignorance) -> bool:
    """ "I don't know where the key is" may be so a minute after one did."""
    return surprise.is_plain and len(surprise.gist) + len(surprise.about) == 1


def _is_one_word_enough(trace: Trace, surprise: Ignorance) -> bool:
    """It is when it names a thing or a state, or is said of the same person both times."""
    if not surprise.value or (surprise.is_plain and not surprise.is_spelt_out):
        return False
    if surprise.about:
        return _concerns(trace, surprise)
    is_a_thing = any(word.is_noun and word.lemma in surprise.gist for word in surprise.matter)
    is_a_state = surprise.is_spelt_out and trace.first.dep == "acomp"
    return (is_a_thing or is_a_state) and (not surprise.is_plain or surprise.token.word(1) == "about")


def _concerns(trace: Trace, surprise: Ignorance) -> bool:
    named = (who for word in trace.passage.tokens for who in (word.entity, word.speaker) if who)
    return surprise.about <= {who.name for who in named}


def _answers(trace: Trace, question: str) -> bool:
    """Whether the words say who, what, where, when, why or how."""
    verb = next((word for word in trace.words if word.is_verb), syntax.verb_of(trace.first))
    if question in _ANSWERS:
        return any(word.low in _ANSWERS[question].split() for word in after(trace.words[-1]))
    if question in ("whether", "if"):
        return False
    parties = [*syntax.actors(verb), *verb.kids("attr", "dobj")]
    is_of_it = verb in trace.words or verb.lemma == "be"
    return is_of_it and any(
        (word.is_noun or individual(word)) and word not in trace.words for word in parties
    )


def _is_stated(word: Token, surprise: Ignorance) -> bool:
    """Whether it is put as a fact or a firm plan, and the same way round as what is not known."""
    stance = modes.stance(word)
    is_planned = stance.modal in ("will", "would") and not word.sentence.has({"?", "if"})
    is_denial = surprise.is_spelt_out and any(each.lemma in ("not", "never") for each in surprise.matter)
    trust = stance.given.trust if is_planned else stance.trust
    return trust > 0 and not stance.hedged and stance.negated == is_denial


def _knows_from_the_start(trace: Trace, name: str) -> bool:
    verbs = (word for word in trace.first.ancestors() if word.low in ("knows", "known"))
    knowers = (who for verb in verbs if modes.stance(verb).is_so for who in syntax.actors(verb))
    return any(_is(who, name) for who in knowers) and not trace.first.sentence.has(_DATING)


def _takes_in(story: Story, trace: Trace, name: str) -> bool:
    """Whether someone hears, says, reads or sees it."""
    if trace.first.quoted:
        is_there = is_present(story, name, trace.passage) and not _has_left(story, trace, name)
        return name == NARRATOR or is_there
    if trace.words[-1].sentence.has(_UNSEEN):
        return False
    verbs = (verb for verb in _learning(trace) if modes.stance(verb).is_so)
    parties = [*(who for verb in verbs for who in _parties(verb)), *_doers(trace)]
    if any(who.low in _COMPANY for who in parties) and is_present(story, name, trace.passage):
        return True
    return trace.shows_learning(name) or trace.knower() == name or any(_is(who, name) for who in parties)


def _doers(trace: Trace) -> list[Token]:
    """Those who do the very thing, help to, or see it done."""
    verbs = [word for word in trace.words if word.is_verb and word.dep != "amod" and word.child("dobj")]
    verbs += [verb.head for verb in verbs if verb.head.lemma == "help"]
    own = syntax.verb_of(trace.first)
    seeing = own.head if own.dep in ("ccomp", "xcomp") else own
    verbs += [seeing] if seeing.lemma in _WITNESSING else []
    return [who for verb in verbs for who in syntax.actors(verb)]


def _learning(trace: Trace) -> list[Token]:
    """The verbs of learning in its sentence, and any "showed it" in the next."""
    following = trace.passage.sentences[trace.words[-1].sentence.index + 1 :][:1]
    passed_on = (
        verb for each in following for verb in each.find(_IMPARTING) if verb.word(1) in ("it", "this")
    )
    return [*trace.first.sentence.find(_LEARNING), *passed_on]


def _has_left(story: Story, trace: Trace, name: str) -> bool:
    """Whether the last that the narration said of someone puts them out of earshot."""
    words = (word for near in story.around(trace.passage, before=2) for word in near.tokens)
    earlier = takewhile(lambda word: word is not trace.first, words)
    named = [word for word in earlier if _is(word, name) and not word.quoted]
    return bool(named) and says(named[-1].sentence, _OUT_OF_EARSHOT)


def _parties(verb: Token) -> list[Token]:
    if verb.lemma not in _IMPARTING:
        return informed(verb)
    called = verb.head.kids("dobj") if verb.word(-1) == "to" else []  # "rang Ines to say"
    return [*informed(verb), *syntax.actors(verb), *called]


def _is(word: Token, name: str) -> bool:
    return (who := meant_by(word)) is not None and who.name == name
