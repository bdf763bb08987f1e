"""Code that takes some columns of `table` into `X`, as numbers. It undoes only what the cells were seen to hold."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from site_builder.locales import gettext
from site_builder.publish.recipes.files import Cells, has_names, has_previews
from site_builder.publish.recipes.script import Code, block, comment, joined, numeral, places, quoted, vector
from site_builder.tables.cells import fold, is_bare_number
from site_builder.tables.origin import File
from site_builder.tables.parsing import numbers_in
from site_builder.tables.schema import NumberFormat, Schema

Formats = Mapping[str, NumberFormat]
MOST_GAP_WORDS = 8


def _is_plain(shape: str, mark: str) -> bool:
    return shape == "inf" or bool(re.fullmatch(rf" *[-+]?9?[{mark}]?9?([eE][-+]?9)? *", shape))


def _is_dressed(form: NumberFormat, marks: str) -> bool:
    return len(marks) > 1 or not all(_is_plain(shape, marks) for shape in form.shapes)


def cells_of(file: File, formats: Formats, as_text: bool = False, verbatim: bool = False) -> Cells:
    """The reader itself makes numbers of the cells, where it can."""
    marks = {file.layout.marks(name) for name in formats}
    words = {word for form in formats.values() for word in form.words} - {"", "NA"}
    odd = any(form.answers or _is_dressed(form, file.layout.marks(name)) for name, form in formats.items())
    if file.kind == "text":
        odd = odd or len(marks) > 1 or len(words) > MOST_GAP_WORDS or has_previews(file)
    else:
        odd = odd or marks != {"."} or any(form.words or form.shapes - {"inf"} for form in formats.values())
    if odd or as_text or verbatim or (file.kind == "workbook" and (file.skipped or len(file.layout.above) > 1)):
        return Cells(as_text=True, verbatim=verbatim)
    return Cells(decimal=marks.pop(), gaps=sorted({*words, *map(str.strip, words)} - {"", "NA"}))


def take(file: File, schema: Schema, formats: Formats, cells: Cells, named: bool) -> Iterator[Code]:
    """If `named`, the columns are the page's `features`. `schema` is the one that read the file."""
    index = {name: at for at, name in enumerate(file.layout.names)}
    if named and has_names(file, [*formats]):
        python, r = "table[features]", "table[features]"
    else:
        which = places([index[name] for name in formats])
        python, r = f"table.iloc[:, {which.python}]", f"table[{which.r}]"
        if named:
            python, r = f"{python}.set_axis(features, axis=1)", f"setNames({r}, features)"
    if cells.as_text:
        yield Code(f"X = {python}.copy()", f"X <- {r}")
        yield from _conversions(file, schema, formats, named)
        python = r = "X"
    is_typed = bool(file.header) or file.kind == "workbook"
    if is_typed and r != "X":
        yield Code("", f"X <- {r}")
    if is_typed:
        yield Code("", "X[] <- lapply(X, as.numeric)")
    python += ".astype(float)" * (is_typed or cells.as_text)
    yield Code(f"X = {python}", f"X <- as.matrix({'X' if is_typed else r})")

    codes = [*map(numeral, sorted({*numbers_in(schema.na)}))]
    infinite = any(
        "inf" in form.shapes or any("inf" in word.lower() for word in form.words) for form in formats.values()
    )
    if codes or infinite:
        python, r = (joined([*codes, *[inf, f"-{inf}"] * infinite]) for inf in ("np.inf", "Inf"))
        yield Code(f"X = X.mask(X.isin([{python}]))", f"X[X %in% c({r})] <- NA")
    refusals: dict[tuple[float, ...], list[int]] = {}
    for at, name in enumerate(formats):
        if own := file.gap_codes.get(name):
            refusals.setdefault((*sorted(own),), []).append(at)
    if refusals:
        yield comment(gettext("The labels of these codes say that no answer was given."))
    for own_codes, columns in refusals.items():
        which, gaps = places(columns), vector(map(numeral, own_codes))
        yield Code(
            f"some = X.columns[{which.python}]\nX[some] = X[some].mask(X[some].isin({gaps.python}))",
            f"X[col(X) %in% {which.r} & X %in% {gaps.r}] <- NA",
        )


def _conversions(file: File, schema: Schema, formats: Formats, named: bool) -> Iterator[Code]:
    """A loop for each way in which columns are written."""
    ways: list[tuple[str, NumberFormat, list[int]]] = []
    for at, (name, form) in enumerate(formats.items()):
        marks = file.layout.marks(name)
        if file.header and not (form.words or form.shapes - {"inf"}) and marks == ".":
            continue
        for index, (own_marks, own, columns) in enumerate(ways):
            if own_marks == marks and (both := _merged(own, form)):
                columns.append(at)
                ways[index] = marks, both, columns
                break
        else:
            ways.append((marks, form, [at]))
    names = [*formats]
    for marks, form, columns in ways:
        steps = _steps(form, marks, schema.na, bool(file.header) or file.kind == "workbook")
        if len(columns) == len(names):
            which = Code("X", "seq_along(X)")
        elif named:
            which = vector(quoted(names[at]) for at in columns)
        else:
            which = Code(f"X.columns[{places(columns).python}]", places(columns).r)
        yield from block(f"for column in {which.python}", f"for (column in {which.r})", steps)


def _merged(one: NumberFormat, other: NumberFormat) -> NumberFormat | None:
    """A format whose steps read both, if there is one."""
    factors = [{unit: factor for unit, factor in form.units.items() if factor != 1} for form in (one, other)]
    agree = all(one.answers.get(word, code) == code for word, code in other.answers.items())
    if factors[0] != factors[1] or bool(one.answers) != bool(other.answers) or not agree:
        return None
    if not (other.answers or other.shapes or other.words):
        return one
    answers, words = {**one.answers, **other.answers}, {*one.words, *other.words}
    return replace(one, answers=answers, shapes={*one.shapes, *other.shapes}, words=words)


def _replace(pattern: str, new: str) -> Code:
    pattern, new = quoted(pattern), quoted(new)
    return Code(
        f"text = text.str.replace({pattern}, {new}, regex=True)", f"text <- gsub({pattern}, {new}, text, perl = TRUE)"
    )


def _steps(form: NumberFormat, marks: str, na: frozenset[str], may_be_stored: bool) -> Iterator[Code]:
    """The body of a loop over columns. `may_be_stored` means that some cells are numbers, with a point."""
    yield Code('text = X[column].astype("string").str.strip()', "text <- trimws(X[[column]])")
    number = Code('pd.to_numeric(text, errors="coerce")', "suppressWarnings(as.numeric(text))")
    if form.answers:
        yield from _answers(form, na)
        if not form.shapes:
            yield Code("X[column] = text.str.lower().map(answers)", "X[[column]] <- unname(answers[tolower(text)])")
        else:
            yield Code(
                f"X[column] = text.str.lower().map(answers).astype(float).fillna({number.python}.astype(float))",
                f"coded <- unname(answers[tolower(text)])\nX[[column]] <- ifelse(is.na(coded), {number.r}, coded)",
            )
        return
    shapes = "\n".join(form.shapes - {"inf"})
    dressed = [
        shape for shape in form.shapes if not _is_plain(shape, marks) and not (may_be_stored and _is_plain(shape, "."))
    ]
    factors = [*_factors(form, shapes)] if dressed else []
    if dressed:
        words = {*na, *(word.strip().lower() for word in form.words)}
        if codes := sorted(word for word in words if re.search("[0-9]", word) and not is_bare_number(word)):
            gaps = vector(map(quoted, codes))
            yield Code(
                f"text = text.mask(text.str.lower().isin({gaps.python}))", f"text[tolower(text) %in% {gaps.r}] <- NA"
            )
        if re.search("[−–]", shapes):
            yield _replace("[−–]", "-")
        if factors:
            yield Code("times = pd.Series(1.0, text.index)", "times <- 1")
        yield from factors
        if any("9" not in shape for shape in form.shapes - {"inf"}):
            yield _replace("^[^-]+- *$", "0")  # an accountant's zero
        yield from _undressed(dressed)
    if marks == ",":
        if "." in "".join(dressed):
            yield _replace("[.](?=.*,)" if may_be_stored else "[.]", "")
        yield _replace(",", ".")
    elif len(marks) > 1:
        if re.search(r"[.]9,|,9[.]", shapes):
            yield _replace("[.,](?=.*[.,])", "")
        yield _replace(",", ".")
    elif "," in shapes:
        yield _replace(",", "")
    times = " * times" * bool(factors)
    yield Code(f"X[column] = {number.python}{times}", f"X[[column]] <- {number.r}{times}")


def _factors(form: NumberFormat, shapes: str) -> Iterator[Code]:
    """What the signs around a number multiply it by."""
    for suffix, factor in {_suffix(unit): factor for unit, factor in form.units.items() if factor != 1}.items():
        yield _times(f"[0-9] ?{re.escape(suffix)}[)]?$", numeral(factor))
    if re.search("[<≤]", shapes):
        yield comment(gettext("A value below a limit is half of that limit."))
        yield _times("^[<≤]", "0.5")
    if re.search(r"\(|9-", shapes):
        yield _times("[(]|[0-9]-$", "-1")


def _suffix(unit: str) -> str:
    """ "$M" gives "M"."""
    return re.sub(r"^(?:[A-Z]{1,2}\$|USD|EUR|GBP|CHF|\W)+", "", unit)


def _times(pattern: str, factor: str) -> Code:
    return Code(
        f"times[text.str.contains({quoted(pattern)}, na=False)] *= {factor}",
        f"times <- times * ifelse(grepl({quoted(pattern)}, text), {factor}, 1)",
    )


def _undressed(shapes: Sequence[str]) -> Iterator[Code]:
    """Only signs, digits, marks and exponents stay."""
    text = "\n".join(shapes)
    if re.search("9[dD][-+]9", text):
        yield _replace("[dD]([-+][0-9])", "e\\1")
    if re.search(r"9[^\w.,\n]9", re.sub("[eEdD][-+]|[±/]", "e", text)):
        yield _replace("['’ \u00a0\u202f\u2009]([0-9]{2})", "\\1")
    if any(not re.fullmatch(r"[-−–+]?[9.,'’\s]+([eEdD][-+]?9)?", shape) for shape in shapes):
        yield _replace("^[^-0-9]*?(-?)[^-0-9]*?([.,]?[0-9][0-9.,]*(?:[eE][-+]?[0-9]+)?).*$", "\\1\\2")


def _answers(form: NumberFormat, na: frozenset[str]) -> Iterator[Code]:
    codes = sorted((code, word) for word, code in form.answers.items() if word not in na)
    seen = [word.strip() for word in form.words if fold(word) in form.answers]
    changed = "".join(word for word in seen if word.lower() != fold(word))
    for sign, pattern, new in (("’", "’", "'"), (".", "[.]$", ""), ("ß", "ß", "ss"), ("…", "…", "..")):
        if sign in changed:
            yield _replace(pattern, new)
    if re.search(r"\s\s|[^\S ]", changed):
        yield _replace("[\\s\u00a0]+", " ")
    yield Code(
        f"answers = {{{joined(f'{quoted(word)}: {numeral(code)}' for code, word in codes)}}}",
        f"answers <- c({joined(f'{quoted(word)} = {numeral(code)}' for code, word in codes)})",
    )
