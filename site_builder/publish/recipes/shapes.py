"""Code that makes `X` of a table's files, with a row for each sample and gaps where the page saw them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from site_builder.locales import gettext
from site_builder.options import Options
from site_builder.pca.transforms import ROW_WISE
from site_builder.publish.recipes import files, numbers
from site_builder.publish.recipes.script import (
    Code,
    UnwritableError,
    block,
    comment,
    integers,
    places,
    quoted,
    stop,
    vector,
)
from site_builder.tables.guess.bookkeeping import IGNORED
from site_builder.tables.origin import File, Origin
from site_builder.tables.schema import Reshaping, Schema


@dataclass(frozen=True)
class Plan:
    origin: Origin
    schema: Schema
    options: Options
    dropped: int  # rows

    @property
    def ranks(self) -> bool:
        """Whether the code finds the features that vary most, rather than being told them."""
        schema = self.schema
        is_cut = schema.top == len(schema.analyzed) < len(schema.features)
        return is_cut and not (schema.reshaping and self.options.features)

    @property
    def named(self) -> bool:
        """Whether only the page's features are read. Otherwise others bear on them, which the page does not name."""
        schema = self.schema
        is_whole = len(schema.analyzed) == len(schema.features)
        return is_whole or not (self.ranks or schema.transform in ROW_WISE or self.dropped)

    @property
    def label(self) -> str | None:
        """The column, if it decides which rows are analyzed."""
        label = self.schema.label
        return label.name if label and label.left_out else None


def samples(plan: Plan) -> Iterator[Code]:
    """With a `plan.label`, also `groups`, which holds each row's."""
    schema, shape = plan.schema, plan.schema.reshaping
    if not shape:
        yield from _rows(plan)
    else:
        yield from _pivoted(plan, shape) if shape.pivot else _turned(plan, shape)
        yield from _named(schema.analyzed) if plan.named else _unnamed(plan, shape)
    if (sheet := plan.origin.sample_sheet) and (joined := schema.layouts[0].joined) and plan.label:
        own = sheet.files[0]
        label = plan.label if plan.label in own.layout.names else re.sub(r" \(2\)$", "", plan.label)
        keys, groups = (_text(files.column(own, name)) for name in (joined.own_key, label))
        yield comment(gettext("The sample sheet gives each row’s group."))
        yield from files.read(own, quoted(sheet.name), files.Cells(as_text=True))
        yield Code(
            f"groups = pd.Series(groups).map(dict(zip({keys.python}, {groups.python})))",
            f"groups <- {groups.r}[match(groups, {keys.r})]",
        )


def _text(column: Code) -> Code:
    return Code(f'{column.python}.astype("string").str.strip()', f"trimws({column.r})")


def _each_file(origin: Origin, steps: Callable[[int, str], Iterable[Code]], kept: Sequence[str]) -> Iterator[Code]:
    """Run `steps` on one file, or on several and collect each of the variables that are `kept` in a list."""
    if origin.order is None:
        yield from steps(0, quoted(origin.name))
        return
    pattern, count = quoted(origin.name), len(origin.files)
    found = f"Sys.glob({pattern})"
    if "**" in origin.name:
        found = f"list.files(pattern = glob2rx({quoted(origin.name.rpartition('/')[2])}), recursive = TRUE)"
    yield Code(f"paths = sorted(glob.glob({pattern}, recursive=True))", f'paths <- sort({found}, method = "radix")')
    yield stop(
        gettext(
            "The page read {count} files that match {pattern}, and this folder has another number.",
            count=count,
            pattern=origin.name,
        ),
        Code(f"len(paths) != {count}", f"length(paths) != {count}"),
    )
    if list(origin.order) != sorted(origin.order):
        order = places(origin.order)
        yield Code(f"paths = [paths[at] for at in {order.python}]", f"paths <- paths[{order.r}]")
    alike: dict[tuple[Code, ...], list[int]] = {}
    for at in range(count):
        alike.setdefault((*steps(at, "path"),), []).append(at)
    yield from (Code(f"each_{name} = [None] * len(paths)", f"each_{name} <- list()") for name in kept)
    saving = [Code(f"each_{name}[at] = {name}", f"each_{name}[[at]] <- {name}") for name in kept]
    for body, members in alike.items():
        which = Code("range(len(paths))", "seq_along(paths)") if len(alike) == 1 else places(members)
        path = Code("path = paths[at]", "path <- paths[at]")
        yield from block(f"for at in {which.python}", f"for (at in {which.r})", [path, *body, *saving])


def _stacked(origin: Origin, kept: Sequence[str]) -> Iterator[Code]:
    for name in kept if origin.order else ():
        r = "do.call(rbind, each_X)" if name == "X" else f"unlist(each_{name})"
        own = ".set_axis(each_X[0].columns, axis=1)" * (name == "X")
        parts = f"[part{own} for part in each_X]" if own else f"each_{name}"
        yield Code(f"{name} = pd.concat({parts}, ignore_index=True){'.astype(float)' * bool(own)}", f"{name} <- {r}")


def _cells(
    plan: Plan, file: File, formats: numbers.Formats, as_text: bool = False, verbatim: bool = False
) -> files.Cells:
    return replace(numbers.cells_of(file, formats, as_text, verbatim), ragged=bool(plan.options.short_lines))


def _rows(plan: Plan) -> Iterator[Code]:
    origin, schema, joined = plan.origin, plan.schema, plan.schema.layouts[0].joined
    formats = {name: schema.features[name] for name in schema.analyzed} if plan.named else schema.features
    if joined and not joined.columns.keys().isdisjoint(formats):
        raise UnwritableError(gettext("Some features come from the sample sheet, and this code cannot join them."))
    grouping = joined.key if joined and origin.sample_sheet else plan.label

    def steps(at: int, path: str) -> Iterator[Code]:
        file = origin.files[at]
        cells = _cells(plan, file, formats, as_text=bool(origin.sample_sheet))
        yield from files.read(file, path, cells)
        yield from numbers.take(file, schema, formats, cells, plan.named)
        if grouping:
            groups = _text(files.column(file, grouping))
            yield Code(f"groups = {groups.python}", f"groups <- {groups.r}")

    kept = ["X", *["groups"] * bool(grouping)]
    yield from _each_file(origin, steps, kept)
    yield from _stacked(origin, kept)


def _pivoted(plan: Plan, shape: Reshaping) -> Iterator[Code]:
    assert shape.pivot
    origin, read = plan.origin, shape.files[0]
    keys = {"sample": shape.pivot[0], "feature": shape.pivot[1]}
    if plan.label and not origin.sample_sheet:
        if plan.label not in origin.files[0].layout.names:
            raise UnwritableError(_label_among_numbers())
        keys["groups"] = plan.label

    def steps(at: int, path: str) -> Iterator[Code]:
        file = origin.files[at]
        cells = _cells(plan, file, read.features, verbatim=True)
        yield from files.read(file, path, cells)
        yield from numbers.take(file, read, read.features, cells, named=False)
        for variable, name in keys.items():
            own = _text(files.column(file, name))
            yield Code(f"{variable} = {own.python}", f"{variable} <- {own.r}")

    yield from _each_file(origin, steps, ["X", *keys])
    yield from _stacked(origin, ["X", *keys])
    yield comment(gettext("Make a row for each sample, and a column for each feature."))
    yield Code(
        "X = X.iloc[:, 0].set_axis([sample, feature]).unstack().loc[sample.unique(), feature.unique()]",
        "X <- tapply(X[, 1], list(factor(sample, unique(sample)), factor(feature, unique(feature))), c)",
    )
    if shape.ignored:
        which = places(shape.ignored)
        yield Code(f"X = X.drop(index=X.index[{which.python}])", f"X <- X[-{which.r}, , drop = FALSE]")
    if origin.sample_sheet:
        yield Code("groups = X.index", "groups <- rownames(X)")
    elif plan.label:
        yield Code(
            "groups = groups.groupby(sample).first()[X.index]",
            "groups <- groups[!is.na(groups)][match(rownames(X), sample[!is.na(groups)])]",
        )


def _label_among_numbers() -> str:
    return gettext("The page left out the rows of small groups, and this code cannot read the groups from this table.")


def _turned(plan: Plan, shape: Reshaping) -> Iterator[Code]:
    origin, used = plan.origin, {*shape.samples.values()}
    columns = [{name: form for name, form in read.features.items() if name in used} for read in shape.files]
    are_apart = sum(map(len, columns)) == len(shape.samples)
    if not are_apart and any([*own] != [*columns[0]] for own in columns):
        raise UnwritableError(gettext("The files share some samples and not others, and this code cannot join them."))
    if plan.label and not (origin.sample_sheet and all(map(files.has_header, origin.files))):
        raise UnwritableError(_label_among_numbers())
    listed = "\n".join(["", *plan.schema.features, ""])
    repeats = re.search(r" \(\d+\)\n", listed) or "\n#" in listed
    # A reader would take some names for numbers or for gaps.
    verbatim = bool(re.search(r"\n(?:[-+.0-9]|(?i:na|n/a|nan|null|none|#n/a)\n)", listed))

    def steps(at: int, path: str) -> Iterator[Code]:
        file = origin.files[at]
        name = shape.feature_names
        if name and name not in file.layout.names:
            name = file.layout.names[origin.files[0].layout.names.index(name)]
        cells = _cells(plan, file, columns[at], verbatim=verbatim)
        yield from files.read(file, path, cells)
        yield from numbers.take(file, shape.files[at], columns[at], cells, named=False)
        names = _text(files.column(file, name)) if name else Code('[""] * len(X)', 'rep("", nrow(X))')
        if repeats:
            yield comment(gettext("Number the features that have no name, or the same as another."))
            yield Code(
                f'names = pd.Series({names.python}).fillna("").reset_index(drop=True)\n'
                'names = names.mask(names == "", "#" + (names.index + 1).astype(str))\n'
                "turn = names.groupby(names).cumcount() + 1\n"
                'names = names.mask(turn > 1, names + " (" + turn.astype(str) + ")")',
                f"ids <- {names.r}\n"
                'ids <- ifelse(is.na(ids) | ids == "", paste0("#", seq_along(ids)), ids)\n'
                "turn <- ave(seq_along(ids), ids, FUN = seq_along)\n"
                'ids <- ifelse(turn > 1, paste0(ids, " (", turn, ")"), ids)',
            )
            names = Code("names", "ids")
        yield Code(f"X = X.set_axis({names.python}).T", f"rownames(X) <- {names.r}\nX <- t(X)")

    yield from _each_file(origin, steps, ["X"])
    if origin.order and are_apart:
        yield Code(
            "X = pd.concat(each_X)",
            "ids <- unique(unlist(lapply(each_X, colnames)))\n"
            "X <- do.call(rbind, lapply(each_X, function(x) x[, match(ids, colnames(x)), drop = FALSE]))\n"
            "colnames(X) <- ids",
        )
    elif origin.order:
        yield Code(
            "X = pd.concat([part.set_axis(each_X[0].index) for part in each_X], axis=1)", "X <- do.call(cbind, each_X)"
        )
    if origin.sample_sheet:
        yield Code("groups = X.index", "groups <- rownames(X)")


def _named(features: Sequence[str]) -> Iterator[Code]:
    if all(re.fullmatch(r"-?(0|[1-9][0-9]*)([.,][0-9]+)?", name) for name in features):
        yield Code(  # 1 may be written 1.0
            'X.columns = pd.to_numeric(X.columns.str.replace(",", "."), errors="coerce")\n'
            'X = X[[float(name.replace(",", ".")) for name in features]].set_axis(features, axis=1)',
            'number <- function(text) suppressWarnings(as.numeric(sub(",", ".", text)))\n'
            "X <- X[, match(number(features), number(colnames(X))), drop = FALSE]\n"
            "colnames(X) <- features",
        )
    else:
        yield Code("X = X.loc[:, ~X.columns.duplicated()][features]", "X <- X[, features, drop = FALSE]")


def _unnamed(plan: Plan, shape: Reshaping) -> Iterator[Code]:
    """The features that were read are found by the page's rules, since they may be thousands that it does not name."""
    schema, options = plan.schema, plan.options
    if options.features:
        raise UnwritableError(gettext("The result rests on chosen features that the page does not name."))
    ignored = [name for name, reason in shape.left_out.items() if reason == IGNORED]
    roles = (schema.label.name if schema.label else None, schema.row_names, *schema.supplementary, *schema.left_out)
    own = [*schema.layouts[0].names[1:]]
    if names := [*ignored, *(name for name in own if name in roles and name not in shape.group_lines)]:
        gone = vector(map(quoted, names))
        yield Code(f'X = X.drop(columns={gone.python}, errors="ignore")', f"X <- X[, !colnames(X) %in% {gone.r}]")
    if schema.missing == "zero":
        return
    if schema.missing == "drop-features":
        rows = integers(plan.origin.supplementary)
        python, r = "X", "X"
        if plan.origin.supplementary:
            python, r = f"X[~np.isin(np.arange(len(X)) + 1, {rows.python})]", f"X[-{rows.r}, ]"
        yield Code(f"X = X.loc[:, {python}.notna().all()]", f"X <- X[, colSums(is.na({r})) == 0]")
    elif schema.fills:
        yield Code("X = X.loc[:, X.isna().mean() <= 0.5]", "X <- X[, colMeans(is.na(X)) <= 0.5]")
    else:
        yield Code('X = X.dropna(axis=1, how="all")', "X <- X[, colSums(!is.na(X)) > 0]")
    if schema.transform not in ROW_WISE:
        yield Code(
            "X = X.loc[:, X.max() > X.min()]", "X <- X[, apply(X, 2, function(x) diff(range(x, na.rm = TRUE)) > 0)]"
        )
