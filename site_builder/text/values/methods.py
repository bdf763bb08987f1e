"""What was done, as a paper's methods section has it. It is of all the features under the opening scaling."""

from collections.abc import Iterator
from importlib.metadata import version

from site_builder.analysis import Analysis
from site_builder.analysis.adequacy import adequacy
from site_builder.analysis.comparison import compared_names, comparison
from site_builder.analysis.rotation import rotation_method, solution
from site_builder.analysis.stability import has_stability, stability
from site_builder.analysis.supplementary import is_testable, outside_columns
from site_builder.locales import deferred, format_number, gettext, listing, ngettext, npgettext
from site_builder.text.values.adequacy import bartlett_p
from site_builder.text.values.naming import quoted
from site_builder.text.values.registry import value
from site_builder.text.wording import percent

TRANSFORMS = {
    "log": deferred.gettext("Values were transformed to natural logarithms."),
    "log1p": deferred.gettext("Values were transformed to ln(1 + x)."),
    "counts": deferred.gettext(
        "Counts were divided by each sample’s size factor (the median of ratios, or the relative total where too few "
        "features have no zero) and transformed to log₂(x + 10)."
    ),
    "clr": deferred.gettext("Values were transformed to centered log ratios."),
    "hellinger": deferred.gettext("Values were Hellinger-transformed."),
    "snv": deferred.gettext("Each row was transformed to standard normal variates."),
}
SCALINGS = {
    "standard": deferred.gettext("The features were standardized, so the PCA is of their correlation matrix."),
    "center": deferred.gettext("The features were centered but not scaled, so the PCA is of their covariance matrix."),
    "pareto": deferred.gettext("The features were centered and Pareto-scaled."),
}
TESTS = {
    "fisher": deferred.gettext("Fisher’s exact test"),
    "moderated t": deferred.gettext("the moderated t-test"),
    "t": deferred.gettext("the more cautious of Welch’s and the pooled t-test"),
}


@value
def methods(analysis: Analysis) -> str:
    """A paragraph on what was done, to paste into a paper."""
    parts = (_preparing, _keeping, _rotating, _outside, _testing)
    sentences = [sentence for part in parts for sentence in part(analysis)]
    return " ".join(
        [*sentences, gettext("The software was pca-explainer {version}.", version=version("pca-explainer"))]
    )


def _preparing(analysis: Analysis) -> Iterator[str]:
    data, options = analysis.dataset, analysis.options
    features = npgettext("a PCA of …", "{count} feature", "{count} features", len(data.features))
    if data.rows:
        yield ngettext(
            "A principal component analysis (PCA) was run on {features} in {count} row.",
            "A principal component analysis (PCA) was run on {features} in {count} rows.",
            data.rows,
            features=features,
        )
    else:
        yield gettext("A principal component analysis (PCA) was run on a matrix of {features}.", features=features)
    yield from _gaps(analysis)
    if options.censored:
        yield gettext("Values below a limit of detection were set to half of that limit.")
    if data.transform:
        yield str(TRANSFORMS[data.transform])
    if data.features_read:
        yield gettext("The features were those with the largest variance among {total}.", total=data.features_read)
    yield str(SCALINGS[analysis.scaling])


def _gaps(analysis: Analysis) -> Iterator[str]:
    data, missing, gaps = analysis.dataset, analysis.options.missing, sum(analysis.dataset.gaps.values())
    if data.rows_dropped:
        yield ngettext(
            "Missing values excluded {count} further row.",
            "Missing values excluded {count} further rows.",
            data.rows_dropped,
        )
    if missing == "zero":
        yield gettext("Missing values were set to zero.")
    elif missing == "drop-features":
        yield gettext("Features with missing values were excluded.")
    elif gaps and missing == "mean":
        yield ngettext(
            "The feature’s mean replaced {count} missing value.",
            "The features’ means replaced {count} missing values.",
            gaps,
        )
    elif gaps and missing == "pca":
        yield ngettext(
            "Regularized iterative PCA imputed {count} missing value.",
            "Regularized iterative PCA imputed {count} missing values.",
            gaps,
        )


def _keeping(analysis: Analysis) -> Iterator[str]:
    opening, selections, asked = analysis.opening, analysis.selections, analysis.options.components
    if found := adequacy(analysis):
        yield gettext("The Kaiser–Meyer–Olkin measure was {kmo}.", kmo=format_number(found.kmo, ".2f"))
        if test := found.bartlett:
            yield gettext(
                "Bartlett’s test of sphericity gave χ²({freedom}) = {statistic}, {p}.",
                freedom=str(test.df),
                statistic=format_number(test.chi2, ",.1f"),
                p=bartlett_p(test.p),
            )
    if asked == "auto" and analysis.dataset.rows:
        yield ngettext(
            "Parallel analysis of the standardized features, at the 95th percentile, supported {count} component.",
            "Parallel analysis of the standardized features, at the 95th percentile, supported {count} components.",
            int(selections.above_noise[opening.index]),
        )
    elif asked == "auto":
        yield ngettext(
            "The correlation matrix had {count} eigenvalue above 1.",
            "The correlation matrix had {count} eigenvalues above 1.",
            int(selections.above_one[opening.index]),
        )
    elif isinstance(asked, float):
        yield gettext("Components were kept until they explained {share} of the variance.", share=percent(asked, 0))
    yield ngettext(
        "The analysis kept {count} component, with {share} of the variance.",
        "The analysis kept {count} components, with {share} of the variance.",
        opening.kept,
        share=percent(opening.explained[: opening.kept].sum()),
    )
    counts = selections.above_noise if analysis.dataset.rows else selections.above_one
    if asked == "auto" and counts[opening.index] < opening.kept == 2:
        yield gettext("Two are the fewest that give a map.")


def _rotating(analysis: Analysis) -> Iterator[str]:
    if rotation_method(analysis):
        is_oblique = solution(analysis).criterion == "oblimin"
        method = gettext("direct oblimin (δ = 0)") if is_oblique else gettext("varimax")
        yield ngettext(
            "Rotation by {method}, with Kaiser normalization, was applied to {count} component.",
            "Rotation by {method}, with Kaiser normalization, was applied to {count} components.",
            solution(analysis).count,
            method=method,
        )
        if not analysis.opening.scaling.standardizes:
            yield gettext("Those were the components of the standardized features.")
    if has_stability(analysis):
        yield ngettext(
            "Stability was judged from {count} bootstrap resample of the rows.",
            "Stability was judged from {count} bootstrap resamples of the rows.",
            stability(analysis).resamples,
        )


def _outside(analysis: Analysis) -> Iterator[str]:
    if columns := [quoted(column.name) for column in outside_columns(analysis) if is_testable(column)]:
        yield ngettext(
            "The column {columns} took no part in the PCA, and was related to the components by F tests, at 5% "
            "with Bonferroni’s adjustment.",
            "The columns {columns} took no part in the PCA, and were related to the components by F tests, at 5% "
            "with Bonferroni’s adjustment.",
            len(columns),
            columns=listing(columns, most=8),
        )
    if rows := analysis.dataset.supplementary_rows:
        yield ngettext(
            "The components were also used to place {count} supplementary row.",
            "The components were also used to place {count} supplementary rows.",
            len(rows.numbers),
        )


def _testing(analysis: Analysis) -> Iterator[str]:
    if analysis.dataset.drawn:
        yield gettext("Rows were screened by Hotelling’s T² and the residual Q at their 95% limits; none was removed.")
    if analysis.sampled:
        yield ngettext(
            "Maps, screening and resampling used a sample of {count} row.",
            "Maps, screening and resampling used a sample of {count} rows.",
            analysis.sampled,
        )
    if analysis.dataset.compared:
        found, (first, second) = comparison(analysis), map(quoted, compared_names(analysis))
        tests = listing(TESTS[name] for name in dict.fromkeys(map(found.mean_tests.name, range(len(analysis.names)))))
        yield gettext(
            "The means of {first} and {second} were compared by {tests}.", first=first, second=second, tests=tests
        )
        if not found.both:
            yield gettext("A feature’s p-value was twice the smaller of that and the Kolmogorov–Smirnov test’s.")
        yield gettext("The p-values were adjusted across the features by Benjamini and Hochberg’s method.")
