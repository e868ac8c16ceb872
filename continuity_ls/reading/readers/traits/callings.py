"""What someone does for a living, teaches or studies: "Ines, a vet", "runs the bakery", "taught Latin"."""

from collections.abc import Iterator

from canon_store import Change
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.lexicon import indefinite
from continuity_ls.reading.readers.traits import kinds
from continuity_ls.reading.readers.traits.bearers import Bearer, person, said_to_be
from continuity_ls.reading.readers.traits.describing import before, is_modifier, listed, opener
from continuity_ls.reading.readers.traits.trait import Reading, Trait, source
from continuity_ls.reading.tokens import Token

_JOBS = kinds.table("job")
_SUBJECTS = kinds.table("subject")
_INSTRUMENTS = kinds.table("instrument")
_WORKPLACES = lexicon.groups("traits", "workplaces")
_SERVICES = ("army", "navy", "force", "corps")
_TEACHERS = ("teacher", "master", "mistress", "professor", "lecturer", "tutor")
_STUDENTS = ("student", "major", "undergraduate")
_PASTIME = 0.5  # the chance that "she was a cook" gives her job


@reads(kinds.last_words("job"))
def named_job(noun: Token) -> Iterator[Trait]:
    found = kinds.term(noun, _JOBS)
    is_title = (
        noun.text.istitle() and not noun.passage.in_bible and noun.word(-1) not in ("a", "an", "former")
    )
    if not found or noun.is_plural or noun.word(1) in ("'s", "-") or noun.lemma in _SERVICES or is_title:
        return
    job, words = found
    if not is_modifier(noun) and (whose := person(said_to_be(noun))):
        is_doubtful = job in listed("pastimes") or any(
            word.low in listed("opinions") for word in before(noun)
        )
        if is_doubtful and not (noun.passage.in_bible or _is_livelihood(noun)):
            whose = whose._replace(sure=whose.sure * _PASTIME)
        yield _job(whose, job, _JOBS[job], Reading(words, noun, change=_change(noun)))


def _is_livelihood(noun: Token) -> bool:
    start = opener(noun)
    is_post = start is not None and (start.tag == "POS" or start.low == "the")
    return is_post or any(word.is_noun for word in before(noun)) or noun.sentence.has(listed("livelihood"))


def _change(word: Token) -> Change:
    """A job that is over, or held on the side, is no rival to another."""
    sentence = word.sentence
    if sentence.has(listed("lifelong")):
        return Change.UNEXPLAINED
    is_over = modes.stance(word).earlier and not sentence.has({"for", "since", "year"})
    if (
        is_over
        or sentence.has(listed("acting"))
        or any(each.low in listed("former") for each in before(word))
    ):
        return Change.UNEXPLAINED if word.passage.in_bible else Change.TEMPORARY
    is_new = sentence.has(listed("novelty") | {"become", "new", "qualify"})
    return Change.EXPLAINED if is_new else Change.UNEXPLAINED


def _job(whose: Bearer, job: str, families: frozenset[str], reading: Reading) -> Trait:
    return Trait(
        subject=whose.name,
        aspect="job",
        value=job,
        dimension="job",
        families=families,
        lead=f"{whose.name} is",
        worded=f"{indefinite(job)} {job}",
        sure=whose.sure,
        **source(reading),
    )


@reads({"job"})
def job_field(label: Token) -> Iterator[Trait]:
    """A field's value is a job even if it is not one that is listed."""
    words = [word for word in label.sentence.tokens if not word.is_supplied]
    if label.is_supplied and not any(kinds.term(word, _JOBS) or word.lemma in _WORKPLACES for word in words):
        noun = next((word for word in words if word.is_noun and word.dep != "compound"), None)
        if noun and (whose := person(label.child("poss"))) and _is_particular(noun):
            yield _job(whose, noun.lemma, frozenset({noun.lemma}), Reading([noun], noun))


def _is_particular(noun: Token) -> bool:
    """Unlike "assistant" or "officer", which could be said of many trades."""
    return lexicon.category(noun.lemma) in ("person", "") and len(lexicon.narrower(noun.lemma)) < 5


@reads({phrase.split()[-1] for phrase in _WORKPLACES})
def workplace(noun: Token) -> Iterator[Trait]:
    """ "Runs the bakery", "a bookshop owner"."""
    found = kinds.term(noun, _WORKPLACES)
    if not found or found[0] in _JOBS:
        return
    place, words = found
    owner = noun.beside(1) if noun.word(1) in ("owner", "keeper", "manager", "proprietor") else None
    is_run = noun.dep == "dobj" and noun.head.lemma in listed("running")
    job = _WORKPLACES[place]
    possessor = noun.child("poss") if job in listed("proprietors") and not noun.child("amod") else None
    if whose := person(said_to_be(owner) if owner else syntax.subject(noun.head) if is_run else possessor):
        yield _job(whose, job, _JOBS[job], Reading(words, noun, change=_change(noun)))


@reads(_SERVICES)
def armed_service(noun: Token) -> Iterator[Trait]:
    """ "Served in the navy"."""
    found = kinds.term(noun, _JOBS)
    verb = noun.head.head
    if found and noun.head.low == "in" and verb.lemma in ("serve", "be", "year"):
        service, words = found
        if whose := person(syntax.subject(syntax.verb_of(verb))):
            yield Trait(
                subject=whose.name,
                aspect="service",
                value=service,
                dimension="subject",
                families=_JOBS[service],
                lead=f"{whose.name} served in",
                worded=f"the {service}",
                sure=whose.sure,
                **source(Reading(words, noun)),
            )


@reads({"teach", "study", "major", *_TEACHERS, *_STUDENTS})
def school_subject(word: Token) -> Iterator[Trait]:
    """ "Teaches Latin", "the physics teacher", "is studying law"."""
    teaches = word.lemma in ("teach", *_TEACHERS)
    if word.is_verb:
        name, whose = word.beside(2 if word.word(1) == "in" else 1), person(syntax.subject(word))
    else:
        name, whose = word.beside(2 if word.word(1) == "of" else -1), person(said_to_be(word))
    if not (name and whose) or (name.entity and name.entity.gender) or name.word(1) in ("'s", "to"):
        return
    is_invented = teaches and name.text.istitle() and name.is_noun and bool(lexicon.parts(name.low))
    if name.low in _SUBJECTS or is_invented:
        yield Trait(
            subject=whose.name,
            aspect="teaches" if teaches else "studies",
            value=name.text,
            dimension="subject",
            families=_SUBJECTS.get(name.low, frozenset({name.low})),
            lead=f"{whose.name} {'teaches' if teaches else 'studies'}",
            worded=name.text,
            sure=whose.sure,
            **source(Reading([name], word, change=_change(word))),
        )
        if teaches and word.is_verb:
            yield _job(whose, "teacher", _JOBS["teacher"], Reading([word], word, change=_change(word)))


@reads(_INSTRUMENTS)
def instrument(noun: Token) -> Iterator[Trait]:
    """ "Plays the cello", "picked up her flute"."""
    is_played = noun.dep == "dobj" and noun.head.lemma == "play"
    is_own = noun.lemma not in ("piano", "organ", "drum", "horn") and not (
        noun.is_plural or is_modifier(noun)
    )
    whose = person(syntax.subject(noun.head) if is_played else noun.child("poss") if is_own else None)
    if whose and noun.is_noun:
        yield Trait(
            subject=whose.name,
            aspect="instrument",
            value=noun.lemma,
            dimension="instrument",
            families=_INSTRUMENTS[noun.lemma],
            lead=f"{whose.name} plays",
            worded=f"the {noun.lemma}",
            sure=whose.sure,
            **source(Reading([noun], noun, not is_played)),
        )
