"""Code that reads one file into `table`: its rows of data, and its columns in the order of its layout."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from site_builder.locales import gettext
from site_builder.publish.recipes.script import Code, call, comment, integers, quoted, stop, vector
from site_builder.tables.origin import File
from site_builder.tables.schema import among
from site_builder.tables.sources.frames import PANDAS_INDEX
from site_builder.tables.sources.statistical import FORMATS

# By Python's name, where capitals and hyphens do not give iconv's.
ICONV = {"utf_8": "UTF-8-BOM", "utf_8_sig": "UTF-8-BOM", "mac_roman": "MACINTOSH", "shift_jis": "SHIFT_JIS"}
HAVEN = {"sas7bdat": "sas", "xport": "xpt"}


@dataclass(frozen=True)
class Cells:
    """How the reader is to treat the cells."""

    as_text: bool = False
    verbatim: bool = False  # as text in which even NA is a word
    decimal: str = "."
    gaps: Sequence[str] = ()  # besides NA and nothing
    ragged: bool = False


def _header(file: File) -> Sequence[str]:
    """The names that another program would find, if it can be left to find them."""
    layout = file.layout
    if file.header:
        return file.header
    row = layout.above.get(layout.header, ())
    fits = len(row) == len(layout.names) and " " not in file.separator and not any("\n" in cell for cell in row)
    return row if fits else ()


def has_header(file: File) -> bool:
    return bool(_header(file))


def has_names(file: File, names: Sequence[str]) -> bool:
    """Whether these columns can be asked for by name."""
    if file.kind == "array":
        return False
    header = _header(file)
    literal = {name for name, cell in zip(file.layout.names, header, strict=False) if name == cell}
    # A sheet or a frame may have numbers for names.
    numbered = file.kind in ("workbook", "frame") and any(re.match(r"[-0-9]", name) for name in names)
    return (
        not numbered
        and literal.issuperset(names)
        and len({*header} & {*names}) == sum(map({*names}.__contains__, header))
    )


def column(file: File, name: str, table: str = "table") -> Code:
    if has_names(file, [name]):
        return Code(f"{table}[{quoted(name)}]", f"{table}[[{quoted(name)}]]")
    at = file.layout.names.index(name)
    return Code(f"{table}.iloc[:, {at}]", f"{table}[[{at + 1}]]")


def read(file: File, path: str, cells: Cells) -> Iterator[Code]:
    """`path` is an expression."""
    layout = file.layout
    # A preview may run over several lines, so it is found by its mark.
    trials = [line for line in file.skipped if layout.trials and not among(line, layout.skip)]
    skipped = sorted({*file.skipped} - {*trials})
    if file.kind == "text":
        yield from _text(file, path, skipped, cells)
    elif file.kind == "workbook":
        yield from _workbook(file, path, skipped, cells)
    else:
        yield from _typed(file, path)
        if skipped:
            rows = integers([line - 1 for line in skipped], r_adds=1)
            yield Code(
                f'table = table.drop(index={rows.python}, errors="ignore")',
                f"table <- table[-{rows.r}, , drop = FALSE]",
            )
    for name, marks in layout.trials.items() if trials else ():
        own, words = column(file, name), vector(map(quoted, sorted(marks)))
        yield comment(gettext("Leave out the survey’s previews and tests."))
        yield Code(
            f"table = table[~{own.python}.astype(str).str.strip().str.lower().isin({words.python})]",
            f"table <- table[!tolower(trimws({own.r})) %in% {words.r}, , drop = FALSE]",
        )
    if file.has_blanks:
        yield Code(
            'table = table.dropna(how="all")',
            'table <- table[Reduce(`|`, lapply(table, function(x) !is.na(x) & x != "")), , drop = FALSE]',
        )


def has_previews(file: File) -> bool:
    return bool(file.layout.trials) and any(not among(line, file.layout.skip) for line in file.skipped)


def _lines_before(file: File, skipped: Sequence[int]) -> tuple[int, list[int]]:
    """How many lines to pass over at the top, and which ones after those."""
    layout = file.layout
    if not has_header(file):
        return layout.start - 1, [*skipped]
    below = range(layout.header + 1, layout.start) if max(layout.above) > layout.header else ()
    return layout.header - 1, [*below, *skipped]


def _text(file: File, path: str, skipped: Sequence[int], cells: Cells) -> Iterator[Code]:
    (top, later), headed, width = _lines_before(file, skipped), has_header(file), len(file.layout.names)
    encoding = re.sub(
        r"(?<=16|32)-|(?<=ISO)(?=8)", lambda found: "" if found[0] else "-", file.encoding.upper().replace("_", "-")
    )
    r_encoding, python_encoding = quoted(ICONV.get(file.encoding, encoding)), quoted(file.encoding.replace("_", "-"))
    # pandas counts records, which differ from lines after a quotation mark, and misses some blank lines.
    titles = (cell for line, row in file.layout.above.items() if line <= top for cell in row)
    has_blank_titles = top > sum(line <= top for line in file.layout.above)
    if later or has_blank_titles or file.separator == "  " or any('"' in cell or "\n" in cell for cell in titles):
        lines, opener = integers([*range(1, top + 1), *later]), "gzip.open" if file.gzipped else "open"
        own = '"utf-8-sig"' if file.encoding == "utf_8" else python_encoding
        yield Code(
            f'with {opener}({path}, "rt", encoding={own}) as stream:',
            f"stream <- file({path}, encoding = {r_encoding})",
        )
        if top or later:
            yield Code(
                f"    skipped = set({lines.python})\n"
                "    lines = [line for number, line in enumerate(stream, 1) if number not in skipped]",
                f"lines <- readLines(stream, warn = FALSE)[-{lines.r}]\nclose(stream)",
            )
        else:
            yield Code("    lines = list(stream)", "lines <- readLines(stream, warn = FALSE)\nclose(stream)")
        if file.separator == "  ":
            yield Code(
                r'lines = [re.sub(r"[ \t]{2,}", "\t", line.strip()) + "\n" for line in lines]',
                r'lines <- gsub("[ \t]{2,}", "\t", trimws(lines))',
            )
        python, r = ['io.StringIO("".join(lines))'], ["text = lines"]
    else:
        python = [
            path,
            f"encoding={python_encoding}" * (not file.encoding.startswith("utf_8")),
            f"compression={'None' if file.suffix == '.gz' else quoted('gzip')}"
            * (file.gzipped != (file.suffix == ".gz")),
            f"skiprows={top}" * (top > 0),
        ]
        r = [path, f"fileEncoding = {r_encoding}", f"skip = {top}" * (top > 0)]
    separator = {" ": ('r"\\s+"', '""'), "  ": ('"\\t"',) * 2, "\t": ('"\\t"',) * 2}.get(file.separator)
    separator = separator or (quoted(file.separator),) * 2
    if file.separator != ",":
        python, r = [*python, f"sep={separator[0]}"], [*r, f"sep = {separator[1]}"]
    if headed:
        r.append("check.names = FALSE")
    else:
        python.append(f"names=range({width})" if cells.ragged else f"header=None, usecols=range({width})")
        r.append("header = FALSE" + f", col.names = 1:{width}" * cells.ragged)
    if file.spaced and " " not in file.separator:
        python, r = [*python, "skipinitialspace=True"], [*r, "strip.white = TRUE"]
    if file.has_inch_marks:
        r.append('quote = ""')
    if cells.as_text:
        python += ["dtype=str", 'keep_default_na=False, na_values=[""]' * cells.verbatim]
        r += ['colClasses = "character"', 'na.strings = ""' * cells.verbatim]
    if cells.decimal != ".":
        python, r = [*python, 'decimal=","'], [*r, 'dec = ","']
    if cells.gaps:
        python.append(f"na_values={vector(map(quoted, cells.gaps)).python}")
        r.append(f"na.strings = {vector(map(quoted, ['NA', *cells.gaps])).r}")
    yield Code(f"table = {call('pd.read_csv', *python)}", f"table <- {call('read.csv', *r)}")


def _workbook(file: File, path: str, skipped: Sequence[int], cells: Cells) -> Iterator[Code]:
    (top, later), headed, width = _lines_before(file, skipped), has_header(file), len(file.layout.names)
    sheet = Code("", "")
    if isinstance(file.sheet, str):
        sheet = Code(f"sheet_name={quoted(file.sheet)}", f"sheet = {quoted(file.sheet)}")
    elif file.sheet:
        sheet = Code(f"sheet_name={file.sheet}", f"sheet = {file.sheet + 1}")
    lines = integers([line - 1 for line in (*range(1, top + 1), *later)])
    python = call(
        "pd.read_excel", path, sheet.python, 'engine="calamine"', not headed and "header=None",
        f"skiprows={lines.python if later else top}" * bool(top or later),
        cells.as_text and "dtype=str", cells.verbatim and 'keep_default_na=False, na_values=[""]',
    )  # fmt: skip
    yield Code(f"table = {python}" + f".iloc[:, {file.left}:]" * (file.left > 0), "")
    # readxl guesses a column's type from its first rows, skipped or not.
    as_text, no_header = cells.as_text or bool(later), not headed and "col_names = FALSE"
    if file.suffix == ".ods":
        r = call(
            "readODS::read_ods", path, sheet.r, f"skip = {top}" * (top > 0), no_header, as_text and "col_types = NA"
        )
        r += f"[-(1:{file.left})]" * (file.left > 0)
    else:
        corner = f"range = readxl::cell_limits(c({top + 1}, {file.left + 1}), c(NA, {file.left + width}))"
        types = 'col_types = "text"' if as_text else "guess_max = 2^20"
        r = call("readxl::read_excel", path, sheet.r, bool(top or file.left or later) and corner, no_header, types)
    yield Code("", f"table <- as.data.frame({r})")
    if later:
        yield Code("", f"table <- table[-{integers([line - top - headed for line in later]).r}, , drop = FALSE]")


def _typed(file: File, path: str) -> Iterator[Code]:
    if file.kind == "statistical":
        kind = FORMATS[file.suffix][1]
        encoding = quoted(file.encoding) if file.encoding and kind != "por" else ""
        python = call(f"pyreadstat.read_{kind}", path, encoding and f"encoding={encoding}")
        r = call(
            f"haven::read_{HAVEN.get(kind, kind)}", path, encoding and kind != "xport" and f"encoding = {encoding}"
        )
        yield Code(f"table, _ = {python}", f"table <- as.data.frame(haven::zap_labels({r}))")
    elif file.kind == "parquet":
        yield Code(
            f"table = pyarrow.parquet.read_table({path}).to_pandas(ignore_metadata=True)",
            f"table <- as.data.frame(nanoparquet::read_parquet({path}))",
        )
        if file.index_levels:
            index = quoted(PANDAS_INDEX)
            yield Code(
                f"table.insert(0, {index}, table.pop({index}))", f"table <- table[order(names(table) != {index})]"
            )
    else:
        missing = gettext(
            "This page was made from a table in memory. Put it in a variable named {name}, and run this in the same "
            "session.",
            name="original",
        )
        yield stop(missing, Code('"original" not in globals()', '!exists("original")'))
        python = "pd.DataFrame(original)"
        if file.kind == "frame":
            yield Code('table = original.compute() if hasattr(original, "compute") else original', "")
            python = '(table if hasattr(table, "iloc") else table.to_pandas())'
        python += ".reset_index(allow_duplicates=True)" if file.index_levels else ".reset_index(drop=True)"
        # R keeps one level of an index as its rows' names.
        r = (
            "cbind(rownames(original), as.data.frame(original))"
            if file.index_levels == 1
            else "as.data.frame(original)"
        )
        yield Code(f"table = {python}", f"table <- {r}")
