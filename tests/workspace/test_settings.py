import pytest

from continuity_ls.workspace.settings import Settings, read_settings


def test_valid_settings_are_kept_beside_a_mistake():
    text = 'order = "b.md"\n[checks]\nthread = true\natribute = false\n'
    settings, (problem,) = read_settings(text)
    assert (settings.order, settings.checks) == (("b.md",), {"thread": True})
    assert problem.message == "`checks.atribute` is not a setting. Did you mean `checks.attribute`?"
    assert text[problem.start : problem.end] == "atribute"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('engine = "claude"', "cannot choose"),
        ('store = "sqlite:///canon"', "cannot choose"),
        ("[claude]\nenabled = true", "cannot choose"),
        ("order = [", "not valid TOML"),
        ("order = 3", "list of paths"),
        ("roles = 3", "must be a table"),
        ('checks.death = "no"', "true or false"),
    ],
)
def test_a_setting_that_cannot_be_used(text, cause):
    settings, (problem,) = read_settings(text)
    assert settings == Settings()
    assert cause in problem.message
