from site_builder.charts.figure import Content
from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.by_hand.stills import with_pc1


def stills(content: Content, plane: Plane) -> list[Marks]:
    return [
        with_pc1(content, plane, content["centered"] * choice["stretch"], choice["weights"], f"PC1, {choice['name']}")
        for choice in content["choices"]
    ]


PRINTED = PrintedForm(stills=stills)
