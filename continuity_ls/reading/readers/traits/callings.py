"""What someone does for a living: "Ines, a vet", "runs the bakery", "taught Latin", "plays the cello"."""

from collections.abc import Iterator

from canon_store import Change
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.readers.traits import kinds
from continuity_ls.reading.readers.traits.describing import before, is_modifier, listed, opener
from continuity_ls.reading.readers.traits.equated import is_taken_for_granted, said_to_be
from continuity_ls.reading.readers.traits.individuals import person
from continuity_ls.reading.readers.traits.trait import Reading, Slot, Trait
from continuity_ls.reading.tokens import Token

_JOB = Slot("job", "job", puts="{a} {}")
_SERVICE = Slot("service", "subject", " served in", "the {}")
_TEACHES, _STUDIES = Slot("teaches", "subject", " teaches"), Slot("studies", "subject", " studies")
_INSTRUMENT = Slot("instrument", "instrument", " plays", "the {}")
_JOBS, _SUBJECTS, _INSTRUMENTS = map(kinds.table, ("job", "subject", "instrument"))
_WORKPLACES = lexicon.groups("traits", "workplaces")
_SERVICES = ("army", "navy", "force", "corps")
_NOT_CARRIED = ("piano", "organ", "drum", "horn", "keyboard", "recorder")  # or not as instruments
_PASTIME = 0.5  # the chance that "she was a cook" gives her job
_EPITHET = 0.85  # "Sam the groom" may be so called to tell him from another Sam
_GENERAL = 5  # a word with this many kinds below it, such as "assistant", fits many trades


@reads(kinds.last_words("job").difference(_SERVICES))
def named_job(noun: Token) -> Iterator[Trait]:
    found = kinds.term(noun, _JOBS)
    is_title = (
        noun.text.istitle() and not noun.passage.in_bible and noun.word(-1) not in ("a", "an", "former")
    )
    previous = noun.beside(-1)  # "a fire-builder" and "could nurse" give no job
    is_other_word = previous is not None and (previous.tag == "MD" or _is_compounded(noun))
    if not found or noun.is_plural or is_title or is_modifier(noun) or is_other_word:
        return
    job, words = found
    if noun.word(1) == "'s":  # "runs the chemist's"
        if noun.dep == "dobj" and (whose := person(_proprietor(noun, ""))):
            yield _JOB.filled(
                whose, Reading(words, noun, change=_change(noun), is_literal=False), job, _JOBS[job]
            )
    elif whose := person(said_to_be(noun)):
        sort = _sort(words[0])
        is_given = is_taken_for_granted(noun)
        reading = Reading([*sort, *words], noun, is_given, _change(noun))
        shown = " ".join((*(word.low for word in sort), job))
        yield _JOB.filled(whose.doubted(_likelihood(job, noun)), reading, shown, _JOBS[job])


def _is_compounded(job: Token) -> bool:
    return job.word(-1) == "-" and job.word(-2) != "ex" and not job.passage.in_bible


def _sort(job: Token) -> list[Token]:
    """The "ferry" of a note's "ferry pilot"."""
    word = job.beside(-1)
    is_noted = word and job.passage.in_bible and not word.is_supplied and word.word(-1) != "-"
    return [word] if word and is_noted and word.tag == "NN" and word.dep == "compound" else []


def _likelihood(job: str, noun: Token) -> float:
    is_beside = noun.word(-1) == "the" and noun.word(-2) != "," and noun.dep != "attr"
    is_in_full = (name := noun.beside(-2)) is not None and name.child("compound") is not None
    is_epithet = is_beside and not (is_in_full or noun.passage.in_bible)
    return _EPITHET if is_epithet else _PASTIME if _may_be_pastime(job, noun) else 1.0


def _may_be_pastime(job: str, noun: Token) -> bool:
    start, described = opener(noun), before(noun)
    if noun.dep == "attr" and noun.word(1) == "with" and start and start.low == "the":
        return True  # "I am the surgeon with the knife"
    is_post = (start and (start.tag == "POS" or start.low == "the")) or any(w.is_noun for w in described)
    if is_post or noun.passage.in_bible or noun.sentence.has(listed("livelihood")):
        return False
    is_personal = start is not None and start.low in ("my", "your")  # "so now I am your chauffeur"
    return is_personal or job in listed("pastimes") or any(w.low in listed("opinions") for w in described)


def _change(word: Token) -> Change:
    """A job that is over, or held on the side, is no rival to another."""
    sentence, verb = word.sentence, syntax.verb_of(word)
    if _is_a_stretch(word) and not word.passage.in_bible:
        return Change.TEMPORARY
    if sentence.has(listed("lifelong")):
        return Change.UNEXPLAINED
    said_with = {each.lemma for child in verb.children for each in (child, *child.kids("pobj"))}
    is_over = modes.stance(word).earlier and not sentence.has({"for", "since", "year"})
    is_former = any(each.low in listed("former") for each in before(word))
    if is_former or (word.dep != "appos" and (is_over or said_with & listed("acting"))):
        return Change.UNEXPLAINED if word.passage.in_bible else Change.TEMPORARY
    is_new = {verb.lemma, *said_with, word.word(-1)} & (listed("novelty") | {"become", "new", "qualify"})
    return Change.EXPLAINED if is_new else Change.UNEXPLAINED


def _is_a_stretch(job: Token) -> bool:
    """As in "her five years as a singer", which may be long over."""
    start = opener(job)
    return start is not None and (start.word(-2), start.word(-1)) == ("years", "as")


@reads({"job"})
def job_field(label: Token) -> Iterator[Trait]:
    """A field's value is a job even if it is not one that is listed."""
    words = [word for word in label.sentence.tokens if not word.is_supplied]
    if not label.is_supplied or any(kinds.term(word, _JOBS) or word.lemma in _WORKPLACES for word in words):
        return
    noun = next((word for word in words if word.is_noun and word.dep != "compound"), None)
    is_trade = noun and lexicon.category(noun.lemma) in ("person", "")
    if noun and is_trade and len(lexicon.narrower(noun.lemma)) < _GENERAL and (whose := person(label)):
        yield _JOB.filled(whose, Reading([noun], label), noun.lemma, [noun.lemma])


@reads({phrase.split()[-1] for phrase in _WORKPLACES if phrase not in _JOBS})
def workplace(noun: Token) -> Iterator[Trait]:
    """As in "runs the bakery" and "a bookshop owner"."""
    if found := kinds.term(noun, _WORKPLACES):
        job, words = _WORKPLACES[found[0]], found[1]
        if whose := person(_proprietor(noun, job)):
            reading = Reading(words, noun, change=_change(noun), is_literal=False)
            yield _JOB.filled(whose, reading, job, _JOBS[job])


def _proprietor(place: Token, job: str) -> Token | None:
    following = place.beside(1)
    if following and following.low in ("owner", "keeper", "manager", "proprietor"):
        return said_to_be(following)
    if place.dep == "dobj" and place.head.lemma in listed("running"):
        return syntax.subject(place.head)
    return place.child("poss") if job in listed("proprietors") and not place.child("amod") else None


@reads(_SERVICES)
def armed_service(noun: Token) -> Iterator[Trait]:
    """As in "served in the navy"."""
    found, governor = kinds.term(noun, _JOBS), noun.head.head
    is_served = noun.head.low == "in" and governor.lemma in ("serve", "be", "year")
    if found and is_served and (whose := person(syntax.subject(syntax.verb_of(governor)))):
        service, words = found
        yield _SERVICE.filled(whose, Reading(words, noun), service, _JOBS[service])


@reads({"teach", "study"} | listed("teachers") | listed("students"))
def school_subject(word: Token) -> Iterator[Trait]:
    """As in "teaches Latin", "the physics teacher" and "is studying law"."""
    teaches = word.lemma == "teach" or word.lemma in listed("teachers")
    name = word.beside(2 if word.word(1) in ("in", "of") else 1 if word.is_verb else -1)
    if name is None or not (name.low in _SUBJECTS or (teaches and _is_invented_subject(name))):
        return
    if whose := person(syntax.subject(word) or word.beside(-1) if word.is_verb else said_to_be(word)):
        slot, families = _TEACHES if teaches else _STUDIES, _SUBJECTS.get(name.low, {name.low})
        yield slot.filled(whose, Reading([name], word, change=_change(word)), name.text, families)
        if word.lemma == "teach":
            reading = Reading([word], word, change=_change(word), is_literal=False)
            yield _JOB.filled(whose, reading, "teacher", _JOBS["teacher"])


@reads({"degree", "doctorate", "coursework"})
def course_of_study(noun: Token) -> Iterator[Trait]:
    """As in "her law degree" and "his degree in physics"."""
    name = noun.beside(2 if noun.word(1) == "in" else -1)
    if name and name.low in _SUBJECTS and (whose := person(noun.child("poss"))):
        reading = Reading([name], noun, is_given=True, is_literal=name.is_noun)
        yield _STUDIES.filled(
            whose, reading, name.text if name.is_noun else min(_SUBJECTS[name.low]), _SUBJECTS[name.low]
        )


def _is_invented_subject(name: Token) -> bool:
    is_pupil = bool(name.entity and name.entity.gender) or name.word(1) in ("'s", "to", "how")
    return name.text.istitle() and name.is_noun and bool(lexicon.parts(name.low)) and not is_pupil


@reads(_INSTRUMENTS)
def instrument(noun: Token) -> Iterator[Trait]:
    """As in "plays the cello" and "picked up her flute"."""
    is_played = noun.dep == "dobj" and noun.head.lemma == "play"
    is_carried = noun.lemma not in _NOT_CARRIED and not noun.is_plural
    player = syntax.subject(noun.head) if is_played else noun.child("poss") if is_carried else None
    if noun.is_noun and not is_modifier(noun) and (whose := person(player)):
        reading = Reading([noun], noun, is_given=not is_played)
        yield _INSTRUMENT.filled(whose, reading, noun.lemma, _INSTRUMENTS[noun.lemma])
