import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from numpy.testing import assert_allclose
from sklearn.datasets import load_breast_cancer
from sklearn.decomposition import PCA

from site_builder.pca import summarize
from site_builder.pca.compare import compare
from site_builder.resources import CONTENT
from tests.making import comparison_slides, in_chart, random_frame, screen_point, settle, write_lesson

CANCER = load_breast_cancer()
NAMES = CANCER.feature_names.tolist()


@pytest.fixture(scope="module")
def found():
    a, b = (CANCER.data[CANCER.target == target] for target in (1, 0))
    return compare(a, b, summarize(a), summarize(b), components=5)


@pytest.fixture
def lesson(built):
    return built(CONTENT / "breast_cancer")


def ranked(found, chosen):
    return [NAMES[feature] for feature in found.ranking if chosen[feature]]


def listed(page, name):
    return page.locator(f'[data-list="{name}"] button span').all_text_contents()


def examined(page):
    settle(page)
    return in_chart(page, "histograms", 'view.signal("shown").title')


def turn_to(page, slide):
    page.evaluate("(slide) => { location.hash = slide; }", slide)
    page.wait_for_selector(f"#{slide}.current")
    page.evaluate("explainer.ready")


def downloaded(page, figure):
    with page.expect_download() as download:
        page.click(f'[data-figure="{figure}"] [data-action="save"]')
    return pd.read_csv(download.value.path())


def test_the_list_the_chart_and_the_download_follow_the_readers_choices(lesson, visit, found):
    page = visit(lesson, "#critical")
    assert listed(page, "critical") == ranked(found, found.critical())
    choices = [("ks", "adjusted p <", 0.001, 2), ("bayes", "probability >", 0.5, 9), ("cosine", "adjusted p <", 0.2, 1)]
    for measure, words, threshold, count in choices:
        page.click(f'[data-param="test"][value="{measure}"]')
        page.get_by_label("Threshold").select_option(label=f"{words} {threshold}")
        page.select_option('[data-param="rule"]', label=str(count))
        settle(page)
        critical, different = found.critical(count, measure, threshold), found.different(measure, threshold)
        assert listed(page, "critical") == ranked(found, critical)
        assert listed(page, "overlooked") == ranked(found, different & ~critical)
        drawn = in_chart(page, "critical", 'view.data("points").map((point) => point.importance)')
        assert_allclose(drawn, found.importance(count)[found.ranking], atol=1e-3)
        saved = downloaded(page, "critical")
        assert saved.feature[saved.critical == "yes"].tolist() == ranked(found, critical)


def test_a_name_or_a_point_opens_that_features_histograms(lesson, visit, found):
    page = visit(lesson, "#critical")
    assert examined(page) == "worst perimeter"
    page.get_by_role("button", name="worst concavity").press("Enter")
    assert examined(page) == "worst concavity"
    feature = NAMES.index("mean fractal dimension")
    page.mouse.click(*screen_point(page, "critical", [found.ks.statistic[feature], found.importance()[feature]]))
    assert examined(page) == "mean fractal dimension"
    assert "real but small" in page.text_content('[data-figure="histograms"] output')

    turn_to(page, "histograms")
    assert examined(page) == "mean texture"


def test_the_findings_give_each_groups_mean_and_the_direction(lesson, visit):
    page, frame = visit(lesson, "#findings"), pd.DataFrame(CANCER.data, columns=NAMES)
    means = frame.groupby(CANCER.target).mean()
    cells = [cell.strip() for cell in page.locator('tr:has(th:text-is("mean area")) td').all_text_contents()]
    assert cells[:4] == ["large", "malignant", *(f"{means['mean area'][target]:.0f}" for target in (1, 0))]
    saved = downloaded(page, "findings").set_index("feature").loc[NAMES]
    assert_allclose(saved["difference (benign minus malignant)"], means.loc[1] - means.loc[0])


def test_the_scores_are_those_of_all_features_whatever_is_selected(lesson, visit):
    page = visit(lesson, "#prediction?features=mean%20area&scaling=center")
    saved = downloaded(page, "prediction")
    scaled = (CANCER.data - CANCER.data.mean(axis=0)) / CANCER.data.std(axis=0, ddof=1)
    assert_allclose(saved.iloc[:, 2:], PCA().fit_transform(scaled), atol=1e-3)
    assert saved.diagnosis.tolist() == CANCER.target_names[CANCER.target].tolist()


def test_names_stay_text_on_the_page_and_in_the_spreadsheet(built, visit, tmp_path):
    names = ["=1+1", "<img src=x>", "a.b[0] {{ rows }}"]
    frame = random_frame(60, 3, groups=0).set_axis(names, axis=1).assign(kind=np.repeat(["<i>", "@b"], 30))
    frame.loc[:29, names] += 100
    slides = comparison_slides()
    page = visit(built(write_lesson(tmp_path, slides, 'compare = ["<i>", "@b"]', frame)), "#critical")
    assert listed(page, "critical") + listed(page, "overlooked") == names
    assert downloaded(page, "critical").feature.tolist() == ["'=1+1", *names[1:]]
    assert page.locator("main img").count() == 0


@pytest.mark.parametrize(
    ("folder", "slides"),
    [
        ("breast_cancer", ["groups", "measures", "critical", "findings", "prediction"]),
        ("how-pca-is-computed", ["routes", "precision", "signs", "online", "merge"]),
    ],
)
def test_the_figures_are_accessible(built, visit, folder, slides):
    page = visit(built(CONTENT / folder))
    options = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "preload": False}
    for slide in slides:
        turn_to(page, slide)
        checked = Axe().run(page, context=".stage", options=options)
        assert not checked.violations_count, checked.generate_report()
