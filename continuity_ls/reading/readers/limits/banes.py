"""What cannot be done unharmed: "sunlight burns vampires", "whoever drinks from the spring falls asleep"."""

from collections.abc import Iterator
from dataclasses import replace

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.deeds import Deed
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.readers.limits.bans import Rule, individual, noun_of, rule
from continuity_ls.reading.readers.limits.terms import after
from continuity_ls.reading.tokens import Token

HARM = lexicon.words("limits", "harm")
_BANES, _VAGUE = lexicon.words("limits", "banes"), lexicon.words("limits", "vague")
_FATES = lexicon.words("limits", "fates")


@reads(lexicon.words("limits", "harming"))
def bane(harm: Token) -> Iterator[Rule]:
    verb = syntax.verb_of(harm)
    subject, stance = syntax.subject(verb) or harm.beside(-1), modes.stance(harm)
    if not (harm.passage.in_bible and subject and stance.given.trust) or stance.negated or verb.tag == "VBD":
        return
    parties = [subject, *(word for word in after(harm) if word.is_noun or word.tag == "PRP")]
    cause = next((word for word in parties if word.lemma in _BANES), None)
    victim = next((word for word in parties if word.lemma not in _BANES and word.dep != "compound"), None)
    if cause and victim and not harm.sentence.has({"only"}):
        entity, deed = individual(victim), Deed.named("touch", cause.lemma)
        if kind := entity.name if entity else noun_of(victim):
            yield replace(rule(harm, parties, Stance(), deed, kind), outcome=HARM)


@reads({"whoever", "anyone", "anybody"})
def fate(whoever: Token) -> Iterator[Rule]:
    words = after(whoever)
    verb = whoever.beside(1 if whoever.low == "whoever" else 2)
    result = next((word for word in words[2:] if word.lemma in _FATES), None)
    is_general = whoever.low == "whoever" or whoever.word(1) == "who"
    if not (is_general and verb and result and verb.low.endswith("s")) or verb.lemma in _VAGUE:
        return
    thing = next((word for word in words if word.is_noun and verb.i < word.i < result.i), None)
    if thing and not modes.stance(result).negated:
        outcome = HARM | {"dead", result.lemma, *(word.lemma for word in after(result) if word.is_noun)}
        is_source = verb.word(1) == "from"
        deed = Deed(f"{verb.lemma} from" if is_source else verb.lemma, thing.lemma)
        yield replace(rule(whoever, words, Stance(), deed), outcome=outcome)
