"""Code for what is done to `X` before the PCA, in the order of `tables/read/tally.py`, and the check of the result."""

import math
from collections.abc import Iterator

import numpy as np

from site_builder.locales import gettext
from site_builder.pca import imputation
from site_builder.pca.transforms import PSEUDOCOUNT
from site_builder.publish.recipes.script import (
    BLANK,
    Code,
    block,
    comment,
    integers,
    numeral,
    places,
    quoted,
    stop,
    vector,
)
from site_builder.publish.recipes.shapes import Plan
from site_builder.tables import Dataset
from site_builder.tables.schema import FEWEST_TO_HIDE, Schema

MOST_MEANS = 30
AGREEMENT = "1e-5"  # of a standard deviation, or of an eigenvalue
TRANSFORMS = {
    "log": Code("X = np.log(X)", "X <- log(X)"),
    "log1p": Code("X = np.log1p(X)", "X <- log1p(X)"),
    "clr": Code("X = np.log(X).sub(np.log(X).mean(axis=1), axis=0)", "X <- log(X) - rowMeans(log(X), na.rm = TRUE)"),
    "hellinger": Code("X = np.sqrt(X.div(X.sum(axis=1), axis=0))", "X <- sqrt(X / rowSums(X, na.rm = TRUE))"),
    "snv": Code(
        "X = X.sub(X.mean(axis=1), axis=0).div(X.std(axis=1), axis=0)",
        "X <- (X - rowMeans(X, na.rm = TRUE)) / apply(X, 1, sd, na.rm = TRUE)",
    ),
}


def prepared(plan: Plan) -> Iterator[Code]:
    """With supplementary rows, it moves them from `X` to `outside`."""
    schema, aside = plan.schema, plan.origin.supplementary
    if aside or plan.label:
        yield Code("X.index = range(1, len(X) + 1)", "rownames(X) <- seq_len(nrow(X))")
    if schema.blanked:
        names, blank = vector(map(quoted, sorted(schema.blanked))), int(schema.transform in ("log", "clr"))
        yield comment(gettext("The page blanked these features, to hide the few rows that they rest on."))
        yield Code(f"X[{names.python}] = {blank}", f"X[, {names.r}] <- {blank}")
    if schema.missing == "zero":
        yield Code("X = X.fillna(0)", "X[is.na(X)] <- 0")
    elif not schema.fills:
        yield Code("X = X.dropna()", "X <- X[complete.cases(X), , drop = FALSE]")
    if plan.label:
        yield from _without_small_groups(schema)
    if aside:
        rows = integers(aside)
        yield comment(gettext("The supplementary rows are placed on the map, and do not shape it."))
        yield Code(f"active = ~X.index.isin({rows.python})", f"active <- !as.integer(rownames(X)) %in% {rows.r}")
    active = Code("[active]", "[active, , drop = FALSE]") if aside else Code("", "")
    if schema.transform == "counts":
        yield from _counts(schema, active)
    elif schema.transform:
        yield TRANSFORMS[schema.transform]
    if plan.ranks:
        yield comment(gettext("Keep the features that vary most."))
        yield Code(
            f'X = X.iloc[:, np.sort(np.argsort(-X{active.python}.var().to_numpy(), kind="stable")[:{schema.top}])]',
            f"X <- X[, sort(order(-apply(X{active.r}, 2, var, na.rm = TRUE))[1:{schema.top}]), drop = FALSE]",
        )
    elif not plan.named and schema.reshaping:
        yield Code("X = X[features]", "X <- X[, features, drop = FALSE]")
    elif not plan.named:
        kept = places(schema.kept or ())
        yield Code(
            f"X = X.iloc[:, {kept.python}].set_axis(features, axis=1)",
            f"X <- X[, {kept.r}, drop = FALSE]\ncolnames(X) <- features",
        )
    if schema.fills:
        yield from _filled(schema, active)
    if aside:
        yield Code(
            "X, outside = X[active], X[~active]",
            "outside <- X[!active, , drop = FALSE]\nX <- X[active, , drop = FALSE]",
        )


def _without_small_groups(schema: Schema) -> Iterator[Code]:
    """By their sizes, since the page names neither them nor their rows."""
    assert schema.label
    yield comment(gettext("The page left out groups of under {few} rows.", few=FEWEST_TO_HIDE))
    yield Code(
        'groups = pd.Series(groups).astype("string").iloc[X.index - 1].fillna("")',
        'groups <- groups[as.integer(rownames(X))]\ngroups[is.na(groups)] <- ""',
    )
    if schema.label.spellings:
        yield Code("groups = groups.str.lower()", "groups <- tolower(groups)")
    yield Code(
        f"X = X[groups.map(groups.value_counts()).to_numpy() >= {FEWEST_TO_HIDE}]",
        f"X <- X[ave(seq_along(groups), groups, FUN = length) >= {FEWEST_TO_HIDE}, , drop = FALSE]",
    )


def _counts(schema: Schema, active: Code) -> Iterator[Code]:
    if schema.reference and len(schema.reference.features):
        yield comment(
            gettext("A sample’s size factor is the median of its counts over their geometric means, as in DESeq2.")
        )
        yield Code(
            f"logs = np.log(X.where(X > 0).loc[:, (X{active.python} > 0).all()])\n"
            f"sizes = np.exp((logs - logs{active.python}.mean()).median(axis=1))",
            f"logs <- log(replace(X, X == 0, NA))\nlogs <- logs[, colSums(is.na(logs{active.r})) == 0, drop = FALSE]\n"
            f"sizes <- exp(apply(sweep(logs, 2, colMeans(logs{active.r})), 1, median, na.rm = TRUE))",
        )
    else:
        own = "[active]" * bool(active.r)
        yield comment(gettext("Too few features have no zero, so a sample’s size factor follows its total."))
        yield Code(
            f"totals = X.sum(axis=1)\nsizes = totals / np.exp(np.log(totals{own}).mean())",
            f"totals <- rowSums(X, na.rm = TRUE)\nsizes <- totals / exp(mean(log(totals{own})))",
        )
    yield Code(f"X = np.log2(X.div(sizes, axis=0) + {PSEUDOCOUNT})", f"X <- log2(X / sizes + {PSEUDOCOUNT})")


def _filled(schema: Schema, active: Code) -> Iterator[Code]:
    count, (own, r_own) = schema.fill.components if schema.fill else 0, active[:2]
    if count:
        yield comment(gettext("Fill the gaps by regularized iterative PCA, as imputePCA in R’s missMDA does."))
    yield Code(
        "gaps = X.isna().to_numpy()\n" * bool(count) + f"X = X.fillna(X{own}.mean())",
        f"gaps <- is.na(X)\nX[gaps] <- colMeans(X{r_own}, na.rm = TRUE)[col(X)[gaps]]",
    )
    if not count:
        return
    yield Code(f"(n, p), k = X{own}.shape, {count}", f"n <- nrow(X{r_own}); p <- ncol(X); k <- {count}")
    step = Code(
        f"center, spread = X{own}.mean().to_numpy(), X{own}.std(ddof=0).replace(0, 1).to_numpy()\n"
        "Z = (X.to_numpy() - center) / spread\n"
        f"_, singular, axes = np.linalg.svd(Z{own}, full_matrices=False)\n"
        "variances = singular**2 / n\n"
        "noise = min(variances[k:].sum() * n * p / (min(p, n - 1) * (n - 1 - k) * (p - k)), variances[k])\n"
        "fitted = Z @ axes[:k].T * (1 - noise / variances[:k]) @ axes[:k]\n"
        "X[:] = np.where(gaps, fitted * spread + center, X)\n"
        f"if abs(fitted - Z)[gaps].max(initial=0) < {imputation.TOLERANCE}:\n    break",
        f"center <- colMeans(X{r_own})\n"
        f"spread <- sqrt(colMeans(sweep(X{r_own}, 2, center)^2))\nspread[spread == 0] <- 1\n"
        "Z <- scale(X, center, spread)\n"
        f"fit <- svd(Z{r_own}, nu = 0, nv = k)\n"
        "variances <- fit$d^2 / n\n"
        "noise <- min(sum(variances[-(1:k)]) * n * p / min(p, n - 1) / (n - 1 - k) / (p - k), variances[k + 1])\n"
        "fitted <- Z %*% fit$v %*% (t(fit$v) * (1 - noise / variances[1:k]))\n"
        "X[gaps] <- t(t(fitted) * spread + center)[gaps]\n"
        f"if (max(0, abs(fitted - Z)[gaps]) < {imputation.TOLERANCE}) break",
    )
    yield from block(f"for _ in range({imputation.MOST_STEPS})", f"for (step in 1:{imputation.MOST_STEPS})", [step])


def _rounded(value: float, deviation: float) -> str:
    return numeral(round(value, math.ceil(6 - math.log10(deviation))) if deviation > 0 else value)


def checked(data: Dataset) -> Iterator[Code]:
    """The means catch what leaves the eigenvalues alone, such as swapped columns or a reversed scale."""
    mean, deviation = data.summary.mean, data.summary.deviation
    slack = " + 1e-9" * bool((deviation == 0).any())
    yield BLANK
    if len(mean) <= MOST_MEANS:
        means = vector(map(_rounded, mean.tolist(), deviation.tolist()))
        yield Code(f"page_means = {means.python}", f"page_means <- {means.r}")
        python = f"(abs(X.mean() - page_means) <= {AGREEMENT} * X.std(){slack}).all()"
        r = f"all(abs(colMeans(X) - page_means) <= {AGREEMENT} * apply(X, 2, sd){slack})"
    else:
        # Each feature counts alike whatever its unit, and its place counts too.
        ratios = mean / np.where(deviation > 0, deviation, np.inf) * np.arange(1, len(mean) + 1)
        total, room = float(ratios.sum()), 1e-6 * float(np.linalg.norm(ratios) + len(mean))
        yield Code(
            "fingerprint = (X.mean() / X.std() * np.arange(1, X.shape[1] + 1))[X.max() > X.min()].sum()",
            "spread <- apply(X, 2, sd)\nfingerprint <- sum((colMeans(X) / spread * seq_len(ncol(X)))[spread > 0])",
        )
        python = r = f"abs(fingerprint - {_rounded(total, 1e5 * room)}) < {room:.1e}".replace("- -", "+ ")
    yield stop(
        gettext("The rows or their means are not the page’s. The file has changed, or was read in another way."),
        Code(f"len(X) != {data.rows} or not {python}", f"nrow(X) != {data.rows} || !isTRUE({r})"),
    )
