from site_builder.charts.plane import Plane
from site_builder.charts.printing import PrintedForm
from site_builder.figures.structure.pattern import Content
from site_builder.locales import format_number, gettext
from site_builder.text.values.rotation import rotated_name
from site_builder.text.wording import percent


def lines(content: Content, plane: Plane) -> list[list[str]]:
    """The headings, a line for each feature, the variances, and any correlations between the components."""
    sheet, names = content.opening, [rotated_name(index) for index in range(content.params.count)]

    def fixed(*values: float) -> list[str]:
        return [format_number(value, "z.2f") for value in values]

    return [
        [gettext("Feature"), *names, gettext("Communality")],
        *([plane.analysis.full_names[line.feature], *fixed(*line.loadings, line.communality)] for line in sheet.lines),
        [gettext("Variance"), *fixed(*sheet.variances, sum(sheet.variances))],
        [gettext("Share"), *(percent(share, short=True) for share in [*sheet.explained, sum(sheet.explained)])],
        *(
            [gettext("Correlation with {component}", component=name), *fixed(*row), ""]
            for name, row in zip(names, sheet.correlations or [], strict=False)
        ),
    ]


PRINTED = PrintedForm(lines=lines)
