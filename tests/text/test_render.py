import re

import numpy as np
import pytest
from sklearn.decomposition import PCA

from site_builder.building import analyze
from site_builder.errors import InputError
from site_builder.lessons import Table
from site_builder.options import Options
from site_builder.resources import CONTENT
from site_builder.text.render import Renderer
from site_builder.text.wording import number, percent
from tests.making import random_frame

IRIS = analyze(Table(CONTENT / "iris" / "iris.csv", Options(scaling="center")))


def render(text, analysis=IRIS):
    return Renderer(analysis).html(text, "slides.md", 10, analysis.opening.index)


def words(text, analysis=IRIS):
    return re.sub(r"<[^>]*>", "", render(text, analysis))


@pytest.mark.parametrize(
    ("value", "wording"),
    [
        ("explained(1)", "92.5%"),
        ("cumulative(2)", "97.8%"),
        ("explained(1, scaling='standard')", "73.0%"),
        ("cumulative(2, scaling='standard')", "95.8%"),
        ("explained(1, features='petal width')", "100%"),
        ("components_for(0.95, 'component')", "2 components"),
        ("components_for(1)", "4"),
        ("loading(1, 'petal width')", "+0.36"),
        ("component_correlation(1, 'petal width')", "+0.97"),
        ("loading(2, 'sepal width')", "+0.73"),
        ("eigenvalue(1)", "4.23"),
        ("leading(1)", "petal length"),
        ("weakest(1)", "sepal width"),
        ("direction(1)", "raises sepal length, petal length and petal width"),
        ("direction(2)", "raises sepal length and sepal width"),
        ("correlation('sepal length', 'sepal width')", "−0.12"),
        ("mean('petal length', 'setosa')", "1.46"),
        ("rows", "150"),
        ("rows() * 10", "1,500"),
        ("groups", "setosa, versicolor and virginica"),
    ],
)
def test_values_are_the_published_ones_for_iris(value, wording):
    assert words("{{ " + value + " }}") == wording


def test_a_slant_names_the_features_that_move_along_a_groups_cloud():
    pca = PCA(2).fit(IRIS.drawn.values)
    cloud = pca.transform(IRIS.drawn.values[IRIS.drawn.groups == 0])
    step = PCA(1).fit(cloud).components_[0] @ pca.components_
    notable = {name for name, size in zip(IRIS.names, np.abs(step), strict=True) if size > np.abs(step).max() / 3}
    assert set(re.findall(r"\w+al \w+", words("{{ slant('setosa') }}"))) == notable


def test_only_values_that_vary_are_live():
    assert "data-live" in render("{{ explained(1) }}")
    assert "data-live" not in render("{{ explained(1, features='all', scaling='center') }} of {{ rows }}")


def test_math_code_and_dollars_pass_through():
    html = render(
        "$\\frac{{a_1}}{b_2}$ costs $5 or $10, and `{{ x_1 }}`.\n\n```\n## {{ y }} $z$\n```\n<!-- {{ q }} -->"
    )
    assert html.count("<math") == 1
    assert "<mfrac>" in html
    assert "costs $5 or $10" in html
    assert "<code>{{ x_1 }}</code>" in html
    assert "## {{ y }} $z$" in html
    assert "{{ q }}" not in html


@pytest.mark.parametrize("name", ["<b>x</b>", "{{ 7*7 }}", "$x_1$", "*a* [b](c)", "a_b_c"])
def test_a_name_stays_text(name):
    import html

    analysis = analyze(Table(random_frame(features=1).rename(columns={"trait 1": name}), Options()))
    assert render("{{ leading(1) }}", analysis) == f"<p>{html.escape(name)}</p>"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("{{ explaind(1) }}", 'Did you mean "explained"'),
        ("{{ explained(9) }}", "from 1 to 4"),
        ("{{ explained }}", r"Write explained\(component"),
        ("{{ loading(1, 'petal_width') }}", 'Did you mean "petal width"'),
        ("{% if explained(1) %}x{% endif %}", "would freeze it"),
        ("{% if used_count() == 4 %}x{% endif %}", "would freeze it"),
        ("{{ used_count() + 1 }}", "would freeze it"),
        ("{{ leading(1) | upper }}", "would freeze it"),
        ("{{ leading(1) ~ 's' }}", "would freeze it"),
        ("{% if is_standardized %}x{% endif %}", "needs its parentheses"),
        ("{{ rows._analysis }}", "may not use"),
        ("{{ rows.__class__.__mro__ }}", "may not use"),
        ("{{ explained(1 }}", "expected"),
        ("$\\frac{1}$", "cannot be read"),
        ("$x = {{ explained(1) }}$", "cannot go inside math"),
    ],
)
def test_a_mistake_names_its_line(mistake, message):
    with pytest.raises(InputError, match=rf"(?s)slides.md, line 14: .*{message}"):
        render(f"$$\na\n$$\n\n{mistake}")


def test_a_question_needs_a_right_answer():
    with pytest.raises(InputError, match="right answer"):
        render("Which?\n\n- [ ] one\n- [ ] two")


def test_wording_never_rounds_to_all_or_nothing():
    assert [percent(share) for share in (0, 1e-5, 0.5, 0.99999, 1)] == [
        "0%",
        "under 0.1%",
        "50.0%",
        "over 99.9%",
        "100%",
    ]
    assert [number(value) for value in (0, -0.01234, 99201.79, 2e-7)] == ["0", "−0.0123", "99,202", "2.00e−07"]


def test_a_label_cannot_pass_for_the_renderers_own_token():
    name = "\ue0000\ue001<b>"
    analysis = analyze(Table(random_frame().rename(columns={"kind": name}), Options(label=name)))
    assert "&lt;b&gt;" in render("{{ rows }} {{ label }}", analysis)
