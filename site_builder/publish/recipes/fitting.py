"""Code for the PCA of `X` or `C` under the reader's selection, and for the rotation."""

from collections.abc import Iterator

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.rotation import rotation_method, solution
from site_builder.locales import gettext
from site_builder.pca.rotation import STARTS
from site_builder.pca.solvers import TIE
from site_builder.publish.recipes.preparing import AGREEMENT
from site_builder.publish.recipes.script import BLANK, Code, block, comment, numeral, quoted, slot, stop, vector

COUNT = slot("count")
ROTATED_TIE = 1e-6  # a rotation is found to fewer digits


def fitted(analysis: Analysis, *, by_name: bool = True, outside: bool = False, checks: bool = False) -> Iterator[Code]:
    """Without `by_name`, the columns have the file's names, which may not be the page's."""
    has_rows = analysis.dataset.rows is not None
    yield BLANK
    yield from _of_rows(analysis, by_name) if has_rows else _of_matrix(analysis)
    yield Code("explained = eigenvalues / eigenvalues.sum()", "explained <- eigenvalues / sum(eigenvalues)")
    if checks:
        page = slot("eigenvalues")
        yield Code(f"page_eigenvalues = [{page}]", f"page_eigenvalues <- c({page})")
        mine, floor = f"eigenvalues[1:{COUNT}]", "1e-13 * eigenvalues[1]"
        yield stop(
            gettext("The eigenvalues are not the page’s. The file has changed, or was read in another way."),
            Code(
                f"not np.allclose(eigenvalues[:{COUNT}], page_eigenvalues, {AGREEMENT}, 1e-13 * eigenvalues[0])",
                f"any(abs({mine} - page_eigenvalues) > {AGREEMENT} * page_eigenvalues + {floor})",
            ),
        )
    yield BLANK
    yield comment(gettext("Make each component's largest weight positive; the first wins a tie."))
    names = f'[f"PC{{i + 1}}" for i in range({COUNT})]'
    yield Code(f"loadings = pd.DataFrame(axes[:{COUNT}].T, {'X' if has_rows else 'C'}.columns, {names})", "")
    yield _signed("loadings")
    # Translators: A comment in code, on the components whose signs the reader has reversed.
    flipped, flips = comment(gettext("flipped on the page")).r, slot("flips")
    yield Code(
        f"loadings.iloc[:, [{flips}]] *= -1  {flipped}",
        f"loadings[, c({flips})] <- -loadings[, c({flips})]  {flipped}",
        "flipped",
    )
    if has_rows:
        yield Code("scores = Z @ loadings", "scores <- scale(X, fit$center, fit$scale) %*% loadings")
    if outside:
        for index, scaling in enumerate(analysis.scalings):
            centered = "(outside[X.columns] - X.mean())"
            yield Code(f"supplementary_scores = {centered}{_divided(analysis, scaling.power)} @ loadings", "", index)
        yield Code("", "outside <- outside[, selected, drop = FALSE]", "subset")
        yield Code("", "supplementary_scores <- scale(outside, fit$center, fit$scale) %*% loadings")
    shown = ["explained", "loadings", *["scores"] * has_rows, *["supplementary_scores"] * outside]
    r = "\n".join("print(head(scores))" if name == "scores" else f"print({name})" for name in shown)
    yield Code(f'print({", ".join(shown)}, sep="\\n\\n")', r)
    tied = quoted(
        gettext(
            "Some components have equal variances. Any turn of those is as right, so theirs may differ from the page’s."
        )
    )
    yield Code(f"print({tied})", f"message({tied})", "tied")
    if rotation_method(analysis) and solution(analysis).count <= analysis.selections.stored:
        yield from (step._replace(when="standard") for step in _rotated(analysis))


def _signed(name: str, tie: float = TIE) -> Code:
    return Code(
        f"{name} *= {name}.apply(lambda w: np.sign(w[abs(w) >= abs(w).max() - {tie}].iloc[0]))",
        f'{name} <- sweep({name}, 2, apply({name}, 2, function(w) sign(w[abs(w) >= max(abs(w)) - {tie}][1])), "*")',
    )


def _has_constants(analysis: Analysis) -> bool:
    return bool((analysis.dataset.summary.deviation == 0).any())


def _divided(analysis: Analysis, power: float) -> str:
    deviation = "X.std().where(X.max() > X.min(), 1)" if _has_constants(analysis) else "X.std()"
    return f" / {deviation}{f' ** {power}' * (power != 1)}" if power else ""


def _of_rows(analysis: Analysis, by_name: bool) -> Iterator[Code]:
    selected = slot("selected" if by_name else "places")
    yield Code(
        f"X = X[[{selected}]]" if by_name else f"X = X.iloc[:, [{selected}]]", f"selected <- c({selected})", "subset"
    )
    yield Code("", "X <- X[, selected, drop = FALSE]", "subset")
    for index, scaling in enumerate(analysis.scalings):
        power, divisor = scaling.power, _divided(analysis, scaling.power)
        deviation = (
            "apply(X, 2, function(x) if (sd(x) > 0) sd(x) else 1)" if _has_constants(analysis) else "apply(X, 2, sd)"
        )
        scale = "TRUE" if power == 1 and not _has_constants(analysis) else deviation + f"^{power}" * (power != 1)
        python = f"Z = (X - X.mean()){divisor}" if power else "Z = X - X.mean()"
        yield Code(python, f"fit <- prcomp(X, scale. = {scale})" if power else "fit <- prcomp(X)", index)
    yield Code(
        "_, singular, axes = np.linalg.svd(Z, full_matrices=False)\neigenvalues = singular**2 / (len(Z) - 1)",
        f"loadings <- fit$rotation[, 1:{COUNT}, drop = FALSE]\neigenvalues <- fit$sdev^2",
    )


def _of_matrix(analysis: Analysis) -> Iterator[Code]:
    selected = slot("selected")
    yield Code(
        f"selected = [{selected}]\nC = C.loc[selected, selected]",
        f"selected <- c({selected})\nC <- C[selected, selected, drop = FALSE]",
        "subset",
    )
    for index, scaling in enumerate(analysis.scalings):
        if power := scaling.power:
            r = "cov2cor(C)" if power == 1 else f"C / outer(diag(C), diag(C))^{power / 2}"
            yield Code(f"C = C / np.outer(np.diag(C), np.diag(C)) ** {power / 2}", f"C <- {r}", index)
    yield Code(
        "_, eigenvalues, axes = np.linalg.svd(C)",
        "fit <- eigen(C, symmetric = TRUE)\n"
        f"loadings <- fit$vectors[, 1:{COUNT}, drop = FALSE]\n"
        f'dimnames(loadings) <- list(rownames(C), paste0("PC", 1:{COUNT}))\n'
        "eigenvalues <- fit$values",
    )


# One start's descent, from the axes `T` to the loadings `L` of the normalized `A`. The lowest `cost` is best.
DESCENTS = {
    "varimax": [
        *block(
            "for _ in range(5000)",
            "for (step in 1:5000)",
            [
                Code("L, before = A @ T, T", "L <- A %*% turn\nbefore <- turn"),
                Code(
                    "left, _, right = np.linalg.svd(A.T @ (L**3 - L * (L**2).mean(axis=0)) + T * len(A) / k)\n"
                    "T = left @ right",
                    'parts <- svd(crossprod(A, L^3 - sweep(L, 2, colMeans(L^2), "*")) + turn * nrow(A) / k)\n'
                    "turn <- tcrossprod(parts$u, parts$v)",
                ),
                Code("if abs(T - before).max() < 1e-10:\n    break", "if (max(abs(turn - before)) < 1e-10) break"),
            ],
        ),
        Code("cost = -(L**2).var(axis=0).sum()", "cost <- -sum(apply(L^2, 2, var))"),
    ],
    "oblimin": [
        Code(
            'found = minimize(oblimin, T.ravel(), jac=True, options={"gtol": 1e-9})\n'
            "T = found.x.reshape(k, k)\nT, cost = T / np.linalg.norm(T, axis=0), found.fun",
            "found <- GPArotation::oblimin(A, turn, eps = 1e-7, maxit = 10000)\n"
            "turn <- found$Th\ncost <- found$Table[nrow(found$Table), 2]",
        )
    ],
}
OBLIMIN = """def oblimin(flat):
    lengths = np.linalg.norm(flat.reshape(k, k), axis=0)
    T = flat.reshape(k, k) / lengths
    L = A @ np.linalg.inv(T).T
    slopes = L * ((L**2).sum(axis=1, keepdims=True) - L**2)
    gradient = -(L.T @ slopes @ np.linalg.inv(T)).T
    return (L * slopes).sum() / 4, ((gradient - T * (T * gradient).sum(axis=0)) / lengths).ravel()
"""


def _rotated(analysis: Analysis) -> Iterator[Code]:
    found = solution(analysis)
    yield BLANK
    yield comment(
        gettext(
            "Rotate the correlations by {method}, with Kaiser’s normalization. The best start wins.",
            method=found.criterion,
        )
    )
    yield Code(
        f"k, random, best = {found.count}, np.random.default_rng(0), np.inf\n"
        "unrotated = loadings.iloc[:, :k] * np.sqrt(eigenvalues[:k])\n"
        "A = unrotated.to_numpy() / np.linalg.norm(unrotated, axis=1, keepdims=True).clip(1e-6)",
        f"k <- {found.count}; best <- Inf; set.seed(1)\n"
        'unrotated <- sweep(loadings[, 1:k, drop = FALSE], 2, sqrt(eigenvalues[1:k]), "*")\n'
        "A <- unrotated / pmax(sqrt(rowSums(unrotated^2)), 1e-6)",
    )
    if found.count < 2:
        yield Code("winner = np.eye(1)", "winner <- diag(1)")
    else:
        yield Code(OBLIMIN * (found.criterion == "oblimin"), "")
        start = Code("T = np.linalg.qr(random.normal(size=(k, k)))[0]", "turn <- qr.Q(qr(matrix(rnorm(k * k), k)))")
        keep = Code("if cost < best:\n    best, winner = cost, T", "if (cost < best) { best <- cost; winner <- turn }")
        yield from block(
            f"for _ in range({STARTS})", f"for (start in 1:{STARTS})", [start, *DESCENTS[found.criterion], keep]
        )
    yield Code("rotated = unrotated @ np.linalg.inv(winner).T", "rotated <- unrotated %*% t(solve(winner))")
    yield Code(
        "variances = (rotated * (rotated @ (winner.T @ winner))).sum()",
        "variances <- colSums(rotated * rotated %*% crossprod(winner))",
    )
    yield _signed("rotated", ROTATED_TIE)
    yield comment(gettext("Order the components by their variance, and then by their leading features."))
    yield Code(
        "order = np.lexsort([rotated.round(5).to_numpy().argmax(axis=0), -variances.round(5)])\n"
        'rotated = rotated[order].set_axis([f"RC{i + 1}" for i in range(k)], axis=1)',
        "rotated <- rotated[, order(-round(variances, 5), apply(round(rotated, 5), 2, which.max)), drop = FALSE]\n"
        'colnames(rotated) <- paste0("RC", 1:k)',
    )
    loadings = found.rotated.loadings
    count = loadings.shape[1]
    page = vector(numeral(round(value, 6)) for value in (loadings @ np.arange(1, count + 1) / count).tolist())
    yield Code(f"page_sums = {page.python}", f"page_sums <- {page.r}")
    yield stop(
        gettext("The PCA above is the page’s, but the rotation has reached another solution."),
        Code(
            f"abs(np.arange(1, {count + 1}) @ rotated / {count} - page_sums).max() > 1e-4",
            f"max(abs(1:{count} %*% rotated / {count} - page_sums)) > 1e-4",
        ),
    )
    yield Code("print(rotated)", "print(rotated)")
