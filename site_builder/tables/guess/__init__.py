"""Cells to a Schema: the evidence of a census, the lists in words/, and the options, which always win."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from site_builder.errors import InputError
from site_builder.locales import Message
from site_builder.locales.deferred import gettext, listing
from site_builder.tables import limits
from site_builder.tables.cells import fold, spelling
from site_builder.tables.guess import (
    bookkeeping,
    columns,
    curves,
    groups,
    lines,
    people,
    supplementary,
    surveys,
    vocabulary,
)
from site_builder.tables.guess.census import MOST_WORDS, Census, Scope
from site_builder.tables.guess.columns import Column
from site_builder.tables.guess.decimals import Marks
from site_builder.tables.guess.orientation import likely_command, other_shapes
from site_builder.tables.guess.roles import Roles, assign_roles, choices_of, is_distinct
from site_builder.tables.guess.survey_tools import tool_columns
from site_builder.tables.options import ReadOptions
from site_builder.tables.parsing import numbers_in
from site_builder.tables.schema import (
    FEWEST_TO_HIDE,
    Aside,
    Check,
    Label,
    Layout,
    NumberFormat,
    Question,
    Remark,
    Schema,
)
from site_builder.tables.sources.blocks import Sheet, line_prefix
from site_builder.tables.wording import cited, names, option, quoted


class Guesser:
    fewest_rows = limits.FEWEST_ROWS

    def __init__(self, sheets: Sequence[Sheet], layouts: Sequence[Layout], where: str, options: ReadOptions) -> None:
        self.sheets, self.where, self.options = sheets, where, options
        having = {name: sheet for sheet, layout in zip(sheets, layouts, strict=True) for name in layout.columns}
        self.measured, joined = sheets[0].measured, layouts[0].joined
        outside = dict.fromkeys(having if self.measured else joined.columns if joined else (), bookkeeping.BESIDE)
        if key := layouts[0].names[0] if self.measured else joined.key if joined else None:
            outside[key] = bookkeeping.KEY
        headers = key if self.measured and self.measured.were_columns else None
        self.chosen = chosen = replace(choices_of(options, [*having], where), outside=outside, headers=headers)
        used = {*(chosen.features or having.keys() - chosen.ignore), chosen.label, chosen.row_names}
        used |= chosen.supplementary.keys()
        self.barred = dict.fromkeys(tool_columns(layouts[0].names, layouts[0].captions), bookkeeping.FROM_TOOL)
        shared = set(having)
        for sheet, layout in zip(sheets, layouts, strict=True):
            shared &= set(layout.columns)
            for name in sorted((having.keys() - shared).intersection(used)):
                raise InputError(
                    f"{sheet.where}: it lacks the column {quoted(name)}, which {having[name].where} has. "
                    "Give every file the same columns, or leave that one out with --ignore."
                )
            self.barred |= dict.fromkeys(sheet.hidden(layout.names), bookkeeping.HIDDEN)
        self.barred |= dict.fromkeys(joined.hidden if joined else (), bookkeeping.HIDDEN)
        # Of a name such as student+site, either part may be a person's.
        parts = key.split("+") if key and options.pivot else []
        if key and len(parts) > 1 and not all(map(vocabulary.names_things, parts)):
            self.barred[key] = bookkeeping.KEY
        self._tried: list[tuple[bool, list[Layout]]] = []
        self.names = [name for name in having if name in shared]

    def scope(self) -> Scope:
        naming = () if self.options.row_names else filter(vocabulary.names_things, self.names[:20])
        return Scope(self.names, naming=set(naming))

    def settled(self, head: Census, schema: Schema) -> Iterator[str]:
        """The columns of a long table whose role no later row can change."""
        for name, profile in head.profiles.items():
            reason = schema.left_out.get(name)
            unused = reason == bookkeeping.IGNORED or (reason and name in self.barred)
            by_header = reason == bookkeeping.UNCHOSEN or (reason and vocabulary.mentions(name, "ids"))
            crowded = len(profile.words) > MOST_WORDS and name not in schema.features
            if unused or crowded or (by_header and not profile.levels):
                yield name

    def guess(self, census: Census, layouts: Sequence[Layout], *, complete: bool) -> Schema:
        """`census` was taken under `layouts`. If the schema has others, it must be taken again."""
        options, rows = self.options, census.rows
        described = {name: columns.describe(name, census.profiles[name], options) for name in self.names}
        worded = self.chosen.outside.keys() - {*self.chosen.features, *options.as_numbers}
        worded |= {name for name, grouped in self.chosen.supplementary.items() if grouped}
        surveys.code_answers([column for column in described.values() if column.name not in worded], options)
        numeric = {name for name, column in described.items() if column.kind in ("numbers", "answers")}
        marks = Marks(self.sheets, census, numeric | {*self.chosen.features})
        revised = [layout if options.decimal else marks.applied(at, layout) for at, layout in enumerate(layouts)]
        # Under one mark a column may be text, and under the other numbers that call for the first.
        self._tried.append((complete, list(layouts)))
        revised = list(layouts) if (complete, revised) in self._tried else revised
        if complete and revised == list(layouts):  # totals are sought among numbers that were read right
            revised = [*lines.with_skips(self.sheets, layouts, census, {*options.supplementary_rows})]
        headed = (layouts[0].header > 0 or self.sheets[0].header is not None) and options.version > 1
        roles = assign_roles(described, self.barred, census, layouts[0], self.chosen, options, headed)
        features = {column.name: self._format(column, roles) for column in roles.features}
        positions, left_out = roles.positions, roles.left_out
        if self.measured:
            features = dict.fromkeys(self.measured.columns, NumberFormat())
            may_be_curve = not options.image and curves.curve_positions([*islice(features, 100)])
            positions = curves.curve_positions([*features]) if may_be_curve else {}
            positions = positions if len(positions) == len(features) else {}
            numbers = [name for name, reason in left_out.items() if reason in bookkeeping.OF_NUMBERS]
            left_out = left_out | {name: self.chosen.outside[name] for name in numbers}

        label, of_label = groups.label_of(roles.label, rows, self.where, options) if roles.label else (None, [])
        compared = [
            groups.resolve_group(name, label, roles.label) for name in options.compare or () if label and roles.label
        ]
        beside, of_groups = self._supplementary(roles, rows)
        of_label += of_groups
        quantities = [column for column, grouped in roles.supplementary.items() if not grouped]
        remarks: list[Remark] = [
            *self._doubts(described, roles, layouts, census),
            *(() if options.decimal else marks.doubts({*features, *(c.name for c in quantities)}, layouts)),
            *self._readings([*roles.features, *quantities], marks, layouts),
            *of_label,
        ]
        advice = [*self._advice(described, roles, layouts[0], rows)]
        if options.no_rows:  # what names a row or a group is for the author alone
            for remark in [*remarks]:
                if isinstance(remark, Check | Message) and (
                    remark in of_label or getattr(remark, "code", "") == "total"
                ):
                    advice.append((remark.text if isinstance(remark, Check) else remark).english)
                    remarks.remove(remark)
        return Schema(
            layouts=tuple(revised),
            features=features,
            label=label,
            row_names=roles.row_names.name if roles.row_names else None,
            supplementary=beside,
            aside=self._aside(described, roles, rows, complete),
            na=options.gap_codes,
            censored=options.censored == "half",
            missing=options.missing,
            transform=options.transform,
            estimated_counts=options.estimated_counts,
            top=options.most_features,
            method=options.method,
            tails=FEWEST_TO_HIDE if options.no_rows else 1,
            compared=tuple(compared),
            left_out=left_out,
            positions=positions,
            may_be_codes=tuple(groups.may_be_codes(roles.features, self.names[0], rows, roles.scales)),
            notes=tuple(remark for remark in remarks if isinstance(remark, Message)),
            advice=tuple(advice),
            checks=tuple(remark for remark in remarks if isinstance(remark, Check)),
            questions=tuple(remark for remark in remarks if isinstance(remark, Question)),
        ).unfitted()

    def _supplementary(self, roles: Roles, rows: int) -> tuple[dict[str, NumberFormat | Label], list[Remark]]:
        forms, remarks = dict[str, NumberFormat | Label](), list[Remark]()
        for column, grouped in roles.supplementary.items():
            if not grouped:
                forms[column.name] = self._format(column, roles)
            elif fault := supplementary.fault_of_groups(column):
                remarks.append(Question(self.where, "supplementary", fault))
            else:
                forms[column.name], said = groups.label_of(column, rows, self.where, self.options)
                remarks += said
        return forms, remarks

    def _aside(self, described: dict[str, Column], roles: Roles, rows: int, complete: bool) -> Aside | None:
        if not self.options.supplementary_rows:
            return None
        spans, named = supplementary.rows_meant(self.options.supplementary_rows, rows if complete else None, self.where)
        # Names can pick rows without being published.
        texts = [column for column in described.values() if column.kind in ("text", "mixed")] if named else []
        able = [*filter(None, [roles.row_names]), *(column for column in texts if is_distinct(column, rows))]
        known = {column.name: [*map(spelling, column.cells)] for column in able if named}
        column = max(known, key=lambda name: len(named.intersection(known[name])), default=None)
        held = (column, *(role.name for role in (roles.row_names, roles.label) if role))
        return Aside(spans, named, column, (*dict.fromkeys(filter(None, held)),), known=known.get(column or "", ()))

    def _format(self, column: Column, roles: Roles) -> NumberFormat:
        real = numbers_in(frozenset(map(fold, self.options.real)))
        if self.options.transform in ("counts", "hellinger"):  # 999 is as likely a count as any
            real = [*real, *(code for code in column.profile.sentinels if code > 0)]
        codes = surveys.suspect_codes(column, roles.scales.get(column.name), real)
        units = {"": 1.0} if column.answers else columns.unit_factors(column, self.options)
        return NumberFormat(units, column.answers, dict(codes), column.profile.shapes, column.profile.words)

    def _doubts(
        self, described: dict[str, Column], roles: Roles, layouts: Sequence[Layout], census: Census
    ) -> Iterator[Remark]:
        sheets, options = self.sheets, self.options
        if not options.samples_in and not layouts[0].joined:
            for text, likely in other_shapes(sheets, layouts[0], described, roles.features, census.rows, options):
                command = likely_command(self.where if len(sheets) > 1 else sheets[0], likely)
                yield Question(
                    self.where, "orientation", f"{text} If each row is a sample, give --samples-in rows. {command}"
                )
        # Some programs leave off a line's last cells wherever they are empty, as in a column of comments.
        short = sum(file.short for file in census.files.values())
        unused = described.keys() - {
            column.name for column in (*roles.features, roles.label, roles.row_names) if column
        }
        trimmed = {name for name in unused if census.rows / 5 < census.rows - described[name].filled <= short}
        for index, file in census.files.items():
            prefix = line_prefix(sheets, index)
            yield from lines.line_doubts(sheets[index], layouts[index], file, trimmed, prefix, options)
        features = [column.name for column in roles.features]
        yield from lines.unit_doubts(sheets, layouts, [*features, *self.chosen.supplementary])
        for column in roles.features:
            if column.profile.lettered and columns.has_unclear_suffix(column, options):
                text = f"In {quoted(column.name)}, the letter in {quoted(min(column.profile.lettered))} may be a unit"
                yield Question(
                    self.where, "suffix", f"{text} or a factor. Give --suffixes drop or --suffixes multiply."
                )
        yield from lines.caption_doubts(layouts[0], features)
        if roles.label and roles.label_by_values:
            yield Check(
                "code",
                gettext(
                    "{column} was read as classes. If it is a measurement, give --label none.",
                    column=cited(roles.label.name),
                ),
            )
        if not options.features and 1 < len(places := bookkeeping.coordinates(roles.features)) < len(features) - 1:
            doubt = gettext(
                "{columns} are in the PCA, but seem to say where each row was taken. If so, give {option}.",
                columns=cited(*places), option=option("supplementary", *places),
            )  # fmt: skip
            yield Check("coordinates", doubt)
        unread = (bookkeeping.LONG_NUMBERS, bookkeeping.MIXED, bookkeeping.UNKNOWN_WORDING)
        found = [name for name, why in roles.left_out.items() if why in unread and name not in self.chosen.outside]
        if found and not options.features:
            yield Check(
                "left_out",
                gettext(
                    "Measurements may have been left out, in {columns}. See the reason given.", columns=cited(*found)
                ),
            )

    def _readings(self, features: Sequence[Column], marks: Marks, layouts: Sequence[Layout]) -> Iterator[Message]:
        """What was done to the analyzed columns. It never quotes another column's cells."""
        alike: dict[Message, dict[str, None]] = {}
        for column in features:
            for note in (*columns.readings(column, self.options), *marks.readings(column.name, layouts)):
                alike.setdefault(note, {})[column.name] = None
        yield from (replace(note, slots=(*note.slots, ("columns", cited(*found)))) for note, found in alike.items())
        if coded := {column.name: column.answers for column in features if column.answers}:
            answers = sorted({(code, word) for codes in coded.values() for word, code in codes.items()})
            coding = listing([f"{word} = {code:g}" for code, word in answers], 40, conjunction=False)
            yield gettext("In {columns}, answers were coded as {coding}.", columns=cited(*coded), coding=coding)

    def _advice(self, described: dict[str, Column], roles: Roles, layout: Layout, rows: int) -> Iterator[str]:
        def may_name(column: Column) -> bool:
            if (reason := roles.left_out[column.name]) == bookkeeping.PERSONAL:  # a bare "name" may be any thing's
                return vocabulary.is_just(column.name, "names") and not people.are_people("", column.cells)
            return reason == bookkeeping.ROW_TEXT or (reason == bookkeeping.KEY and column.kind == "text")

        naming = [column for column in map(described.__getitem__, roles.left_out) if may_name(column)]
        best = max(naming, key=lambda column: column.variety, default=None)
        if best and is_distinct(best, rows) and not (roles.row_names or self.options.row_names or self.options.no_rows):
            cells = ", ".join(map(quoted, islice(best.cells, 3)))
            yield f"To publish {cells} and so on as the rows' names, add {option('row-names', best.name)}"
        able = supplementary.candidates(described, roles.left_out, layout.has_index, rows)
        if first := [*islice(able, supplementary.MOST_SUGGESTED)]:
            paste = option("supplementary", *first)
            yield f"To see what the components have to do with {names(first)}, and publish that, add {paste}"
