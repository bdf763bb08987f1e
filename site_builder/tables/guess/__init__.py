"""Cells to a Schema: the evidence of a census, the lists in words/, and the options, which always win."""

from collections.abc import Iterator, Sequence
from itertools import islice

from site_builder.errors import InputError
from site_builder.tables.cells import fold
from site_builder.tables.guess import bookkeeping, columns, groups, lines, surveys, vocabulary
from site_builder.tables.guess.census import MOST_WORDS, Census, Scope
from site_builder.tables.guess.columns import Column
from site_builder.tables.guess.decimals import Marks
from site_builder.tables.guess.orientation import other_shapes
from site_builder.tables.guess.roles import Roles, assign_roles, choices_of, is_distinct
from site_builder.tables.guess.survey_tools import tool_columns
from site_builder.tables.options import ReadOptions
from site_builder.tables.parsing import numbers_in
from site_builder.tables.schema import FEWEST_TO_HIDE, Check, Layout, NumberFormat, Question, Remark, Schema
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.wording import names, option, quoted


class Guesser:
    def __init__(self, sheets: Sequence[Sheet], layouts: Sequence[Layout], where: str, options: ReadOptions) -> None:
        self.sheets, self.where, self.options = sheets, where, options
        having = {name: sheet for sheet, layout in zip(sheets, layouts, strict=True) for name in layout.names}
        self.chosen = chosen = choices_of(options, [*having], where)
        used = {*(chosen.features or having.keys() - chosen.ignore), chosen.label, chosen.row_names}
        self.barred = dict.fromkeys(tool_columns(layouts[0].names, layouts[0].captions), bookkeeping.FROM_TOOL)
        shared = set(having)
        for sheet, layout in zip(sheets, layouts, strict=True):
            shared &= set(layout.names)
            for name in sorted((having.keys() - shared).intersection(used)):
                raise InputError(
                    f"{sheet.where}: it lacks the column {quoted(name)}, which {having[name].where} has. "
                    "Give every file the same columns, or leave that one out with --ignore."
                )
            hidden = (name for at, name in enumerate(layout.names) if at in sheet.hidden_columns)
            self.barred |= dict.fromkeys(hidden, bookkeeping.HIDDEN)
        self.names = [name for name in having if name in shared]

    def scope(self, head: Census | None = None, schema: Schema | None = None) -> Scope:
        """After a long table's first rows, it spares the columns whose role no later row can change."""
        unused, settled = (bookkeeping.IGNORED, bookkeeping.HIDDEN, bookkeeping.FROM_TOOL), set()
        by_header = (bookkeeping.IDENTIFIER, bookkeeping.NUMERIC_DATE, bookkeeping.UNCHOSEN)
        for name, profile in head.profiles.items() if head and schema else ():
            reason = schema.left_out.get(name) if schema else None
            crowded = len(profile.words) > MOST_WORDS and name not in self.chosen.features
            if reason in unused or (reason in by_header and not profile.levels) or crowded:
                settled.add(name)
        naming = () if self.options.row_names else filter(vocabulary.names_things, self.names[:20])
        return Scope(self.names, settled, set(naming))

    def guess(self, census: Census, layouts: Sequence[Layout], *, complete: bool) -> Schema:
        """`census` was taken under `layouts`. If the schema has others, it must be taken again."""
        options, rows = self.options, census.rows
        described = {name: columns.describe(name, census.profiles[name], options) for name in self.names}
        surveys.code_answers([*described.values()], options)
        numeric = {name for name, column in described.items() if column.kind in ("numbers", "answers")}
        marks = Marks(self.sheets, census, numeric | {*self.chosen.features})
        revised = [layout if options.decimal else marks.applied(at, layout) for at, layout in enumerate(layouts)]
        if complete and revised == list(layouts):  # totals are sought among numbers that were read right
            revised = [*lines.with_skips(self.sheets, layouts, census)]
        headed = (layouts[0].header > 0 or self.sheets[0].header is not None) and options.version > 1
        roles = assign_roles(described, self.barred, census, layouts[0], self.chosen, options, headed)
        features = {column.name: self._format(column, roles) for column in roles.features}

        label, of_label = groups.label_of(roles.label, rows, self.where, options) if roles.label else (None, [])
        compared = [
            groups.resolve_group(name, label, roles.label) for name in options.compare or () if label and roles.label
        ]
        remarks: list[Remark] = [
            *self._doubts(described, roles, layouts, census),
            *(() if options.decimal else marks.doubts(features.keys(), layouts)),
            *self._readings(roles.features, marks, layouts),
            *of_label,
        ]
        advice = [*islice(self._advice(described, roles, rows), 1)]
        if options.no_rows:  # what names a row or a group is for the author alone
            private = [r for r in remarks if (r in of_label or r[0] == "total") and not isinstance(r, Question)]
            advice += [remark if isinstance(remark, str) else remark.text for remark in private]
            remarks = [remark for remark in remarks if remark not in private]
        return Schema(
            layouts=tuple(revised),
            features=features,
            label=label,
            row_names=roles.row_names.name if roles.row_names else None,
            na=options.gap_codes,
            censored=options.censored == "half",
            method=options.method,
            tails=FEWEST_TO_HIDE if options.no_rows else 1,
            compared=tuple(compared),
            left_out=roles.left_out,
            positions=roles.positions,
            may_be_codes=tuple(groups.may_be_codes(roles.features, self.names[0], rows, roles.scales)),
            notes=tuple(remark for remark in remarks if isinstance(remark, str)),
            advice=tuple(advice),
            checks=tuple(remark for remark in remarks if isinstance(remark, Check)),
            questions=tuple(remark for remark in remarks if isinstance(remark, Question)),
        )

    def _format(self, column: Column, roles: Roles) -> NumberFormat:
        real = numbers_in(frozenset(map(fold, self.options.real)))
        codes = surveys.suspect_codes(column, roles.scales.get(column.name), real)
        units = {"": 1.0} if column.answers else columns.unit_factors(column, self.options)
        return NumberFormat(units, column.answers, dict(codes))

    def _doubts(
        self, described: dict[str, Column], roles: Roles, layouts: Sequence[Layout], census: Census
    ) -> Iterator[Remark]:
        sheets, options = self.sheets, self.options
        if not options.samples_in:
            for text in other_shapes(sheets[0], layouts[0], described, roles.features, census.rows):
                yield Question(self.where, "orientation", f"{text} If each row is a sample, give --samples-in rows.")
        needed = {column.name for column in (*roles.features, roles.label, roles.row_names) if column}
        # Some programs leave off a line's last cells where they are empty, as in a column of comments.
        unused = (described[name] for name in roles.left_out)
        needed |= {column.name for column in unused if column.is_crowded or column.filled > 0.8 * census.rows}
        for index, file in census.files.items():
            prefix = f"{sheets[index].file_name.name}:" * (len(sheets) > 1)
            yield from lines.line_doubts(sheets[index], layouts[index], file, needed, prefix, options)
        yield from lines.unit_doubts(sheets, layouts, [column.name for column in roles.features])
        for column in roles.features:
            if column.profile.lettered and columns.has_unclear_suffix(column, options):
                text = f"In {quoted(column.name)}, the letter in {quoted(min(column.profile.lettered))} may be a unit"
                yield Question(
                    self.where, "suffix", f"{text} or a factor. Give --suffixes drop or --suffixes multiply."
                )
        if roles.label and roles.label_by_values:
            text = f"{quoted(roles.label.name)} was read as classes. If it is a measurement, give --label none."
            yield Check("code", text)
        unread = (bookkeeping.LONG_NUMBERS, bookkeeping.MIXED, bookkeeping.UNKNOWN_WORDING)
        if not options.features and (found := [name for name, why in roles.left_out.items() if why in unread]):
            yield Check("left_out", f"Measurements may have been left out, in {names(found, 3)}. See the reason given.")

    def _readings(self, features: Sequence[Column], marks: Marks, layouts: Sequence[Layout]) -> Iterator[str]:
        """What was done to the analyzed columns. It never quotes another column's cells."""
        alike: dict[str, dict[str, None]] = {}
        for column in features:
            for sentence in (*columns.readings(column, self.options), *marks.readings(column.name, layouts)):
                alike.setdefault(sentence, {})[column.name] = None
        yield from (sentence.replace("{columns}", names([*found], 3), 1) for sentence, found in alike.items())
        if coded := [column for column in features if column.answers]:
            answers = sorted({(code, word) for column in coded for word, code in column.answers.items()})
            coding = ", ".join(f"{word} = {code:g}" for code, word in answers[:40])
            yield f"In {names([column.name for column in coded], 3)}, answers were coded as {coding}."

    def _advice(self, described: dict[str, Column], roles: Roles, rows: int) -> Iterator[str]:
        asked = roles.row_names or self.options.row_names or self.options.no_rows
        for name, reason in roles.left_out.items():
            if reason == bookkeeping.ROW_TEXT and not asked and is_distinct(described[name], rows):
                cells = ", ".join(map(quoted, islice(described[name].cells, 3)))
                yield f"To publish {cells} and so on as the rows' names, add {option('row-names', name)}"
