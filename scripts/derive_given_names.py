"""Derives reading/data/given_names.toml from the lists of first names in Faker (`pip install faker`).

Usage: python scripts/derive_given_names.py
"""

import textwrap
from collections import Counter
from importlib import import_module
from importlib.metadata import distribution

from continuity_ls.reading import lexicon

COMMON = 4  # the votes that an ordinary word needs, to be taken for a name too
# The first four are heard in English-speaking countries, and count double.
LOCALES = """en en_US en_GB en_IE en_NZ en_IN en_KE en_NG yo_NG ig_NG tw_GH es_ES es_MX fr_FR it_IT pt_BR
de_AT nl_NL sv_SE no_NO da_DK pl_PL ro_RO fr_DZ"""


def votes(attribute: str) -> Counter[str]:
    found: Counter[str] = Counter()
    for rank, locale in enumerate(LOCALES.split()):
        names = getattr(import_module(f"faker.providers.person.{locale}").Provider, attribute, ())
        found.update({name.lower(): 2 if rank < 4 else 1 for name in names if name.isalpha()})
    return found


def main() -> None:
    she, he = votes("first_names_female"), votes("first_names_male")
    lists: dict[str, list[str]] = {"f": [], "m": [], "either": []}
    for name in sorted(she | he):
        if lexicon.parts(name) and she[name] + he[name] < COMMON:
            continue
        lists["f" if she[name] > 2 * he[name] else "m" if he[name] > 2 * she[name] else "either"].append(name)
    licence = distribution("faker").read_text("licenses/LICENSE.txt") or ""
    header = f"Made by scripts/derive_given_names.py from Faker, whose licence follows.\n\n{licence}"
    lines = [f"# {line}".rstrip() for line in header.splitlines()]
    lines += ["", "[genders]"]
    lines += [f'{key} = """\n{textwrap.fill(" ".join(names), 110)}"""' for key, names in lists.items()]
    (lexicon.DATA / "given_names.toml").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
