"""Code that makes `C` of a correlation or covariance matrix."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from site_builder.locales import gettext
from site_builder.pca import Array
from site_builder.publish.recipes import files
from site_builder.publish.recipes.script import Code, UnwritableError, comment, joined, numeral, places, quoted, stop
from site_builder.tables import Dataset
from site_builder.tables.guess.files.matrix import Matrix
from site_builder.tables.origin import ENTRY, Origin


def covariance(data: Dataset) -> Array:
    return np.asarray(data.summary.factor.T @ data.summary.factor / (data.summary.rows - 1))


def written_out(data: Dataset) -> Iterator[Code]:
    rows = [joined(numeral(float(f"{value:.12g}")) for value in row) for row in covariance(data).tolist()]
    python, r = "".join(f"    [{row}],\n" for row in rows), ",\n".join(f"  c({row})" for row in rows)
    yield Code(
        f"C = pd.DataFrame([\n{python}], features, features)",
        f"C <- rbind(\n{r})\ndimnames(C) <- list(features, features)",
    )


def read_matrix(origin: Origin, matrix: Matrix, data: Dataset) -> Iterator[Code]:
    file, index = origin.files[0], {name: at for at, name in enumerate(matrix.names)}
    kept = [index[name] for name in data.features]
    if origin.is_square:
        layout = replace(file.layout, header=1, start=2, above={1: file.layout.names})
        yield from files.read(replace(file, layout=layout), quoted(origin.name), files.Cells())
        yield Code(
            "C = table.set_index(table.columns[0]).loc[features, features]",
            "C <- as.matrix(table[match(features, table[[1]]), features, drop = FALSE])\nrownames(C) <- features",
        )
    else:
        yield from _from_triangle(origin, len(index))
        which = places(kept)
        if kept != [*index.values()]:
            yield Code(
                f"kept = {which.python}\nC = C[np.ix_(kept, kept)]",
                f"kept <- {which.r}\nC <- C[kept, kept, drop = FALSE]",
            )
        yield Code("C = pd.DataFrame(C, features, features)", "dimnames(C) <- list(features, features)")
    given, used = matrix.values[np.ix_(kept, kept)], covariance(data)
    if not np.allclose(given, used, rtol=0, atol=1e-9 * np.sqrt(np.outer(used.diagonal(), used.diagonal()))):
        yield comment(gettext("Rounding has given a component a negative variance. Set it to zero, as the page does."))
        yield Code(
            "units = np.sqrt(np.outer(np.diag(C), np.diag(C)))\n"
            "values, vectors = np.linalg.eigh(C / units)\n"
            "R = vectors * values.clip(0) @ vectors.T\n"
            "C = pd.DataFrame(R / np.sqrt(np.outer(np.diag(R), np.diag(R))) * units, features, features)",
            "fit <- eigen(cov2cor(C), symmetric = TRUE)\n"
            "C[] <- cov2cor(fit$vectors %*% (pmax(fit$values, 0) * t(fit$vectors))) * sqrt(outer(diag(C), diag(C)))",
        )
    # Reversing or swapping features leaves the eigenvalues alone.
    order = np.arange(1, len(used) + 1) / np.sqrt(used.diagonal())
    total = f"{order @ used @ order:.9g}"
    room = f"{1e-6 * len(used) ** 2:.1e}"
    yield Code(
        "weights = np.arange(1, len(C) + 1) / np.sqrt(np.diag(C))", "weights <- seq_len(nrow(C)) / sqrt(diag(C))"
    )
    yield stop(
        gettext("The matrix is not the page’s. The file has changed, or was read in another way."),
        Code(
            f"not abs(weights @ C @ weights - {total}) < {room}",
            f"!isTRUE(abs(sum(weights * C %*% weights) - {total}) < {room})",
        ),
    )


def _from_triangle(origin: Origin, size: int) -> Iterator[Code]:
    if not (triangle := origin.triangle):
        raise UnwritableError(gettext("The matrix’s entries do not line up in columns, so this code cannot read them."))
    file = origin.files[0]
    yield from files.read(replace(file, has_blanks=True), quoted(origin.name), files.Cells(True, True, ragged=True))
    rows, columns = places(triangle.rows), places(triangle.columns)
    yield Code(
        f'cells = table.iloc[{rows.python}, {columns.python}].astype("string")\n'
        'cells = cells.replace({"[−–] ?": "-", "- ": "-", ",": "."}, regex=True)\n'
        f"half = cells.apply(lambda text: text.str.extract({quoted(f'({ENTRY})')})[0]).astype(float).to_numpy()",
        f"cells <- sapply(table[{rows.r}, {columns.r}, drop = FALSE], as.character)\n"
        'cells <- gsub("[−–-] ?", "-", gsub(",", ".", cells))\n'
        f'numbers <- suppressWarnings(as.numeric(sub({quoted(f"^.*?({ENTRY}).*$")}, "\\\\1", cells, perl = TRUE)))\n'
        f"half <- matrix(numbers, {len(triangle.rows)})",
    )
    python, r = ("half", "half") if triangle.lower else ("half.T", "t(half)")
    if triangle.diagonal:
        yield Code(f"C = np.tril({python})", f"C <- {r}")
    else:
        yield Code(
            f"C = np.eye({size})\nC[1:, :-1] += np.tril({python})",
            f"C <- diag({size})\nC[lower.tri(C)] <- {r}[lower.tri(half, diag = TRUE)]",
        )
    yield Code("C += np.tril(C, -1).T", "C[upper.tri(C)] <- t(C)[upper.tri(C)]")
