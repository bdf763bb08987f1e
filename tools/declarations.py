"""Print the TypeScript declarations of everything that Python sends to the browser. `make lint` checks scripts by them.

They are written afresh each time and never committed, so they cannot fall behind. A structure goes in the namespace of
its module's last name, as `Py.matrix.Panel` does, and `Py.Figures` has the sections of each figure's content.
"""

import json
from collections import defaultdict

from msgspec import NODEFAULT, inspect

from site_builder.charts.datasets import SharedDatasets, SharedParams
from site_builder.charts.figure import SECTIONS
from site_builder.charts.specs import ChartSpecs
from site_builder.charts.theme import Colors
from site_builder.figures import NAMES, find_figure
from site_builder.publish.contracts import Plan, Shard, TablePack, Words
from site_builder.publish.recipes import RecipePack

PAGE_CONTRACTS = (Plan, Words, TablePack, Shard, RecipePack, ChartSpecs, SharedDatasets, SharedParams, Colors)
PLAIN: dict[type[inspect.Type], str] = {
    inspect.AnyType: "any",
    inspect.BoolType: "boolean",
    inspect.BytesType: "string",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


class Declarations:
    """Collects an interface for each structure that `write` meets."""

    def __init__(self) -> None:
        self._classes: dict[str, type] = {}
        self._namespaces: defaultdict[str, list[str]] = defaultdict(list)

    def write(self, kind: inspect.Type) -> str:
        """The TypeScript for a type's JSON."""
        match kind:
            case inspect.StructType() | inspect.DataclassType():
                return self._declare(kind)
            case inspect.ListType() | inspect.VarTupleType():
                return f"Array<{self.write(kind.item_type)}>"
            case inspect.TupleType():
                return f"[{', '.join(map(self.write, kind.item_types))}]"
            case inspect.DictType():
                return f"Record<{self.write(kind.key_type)}, {self.write(kind.value_type)}>"
            case inspect.UnionType():
                return " | ".join(map(self.write, kind.types))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
        if type(kind) not in PLAIN:
            raise TypeError(f"{kind} has no declaration. Send lists, numbers, text and other contracts.")
        return PLAIN[type(kind)]

    def _declare(self, kind: inspect.StructType | inspect.DataclassType) -> str:
        namespace, name = kind.cls.__module__.rpartition(".")[2], kind.cls.__name__
        full = f"{namespace}.{name}"
        if full not in self._classes:
            self._classes[full] = kind.cls
            fields = [f"{_key(each)}: {self.write(each.type)};" for each in kind.fields]
            self._namespaces[namespace].append(f"  interface {name} {{ {' '.join(fields)} }}\n")
        if self._classes[full] is not kind.cls:
            raise TypeError(f"{self._classes[full]} and {kind.cls} would both be {full}. Rename one.")
        return full

    def __str__(self) -> str:
        return "".join(f"namespace {name} {{\n{''.join(lines)}}}\n" for name, lines in self._namespaces.items())


def _key(field: inspect.Field) -> str:
    # msgspec describes a field that may be UNSET, and so left out, as optional with no default.
    unset = not field.required and field.default is NODEFAULT and field.default_factory is NODEFAULT
    return f"{field.encode_name}?" if unset else field.encode_name


def declarations() -> str:
    """The text of types/contracts.d.ts."""
    found, figures = Declarations(), []
    for contract in PAGE_CONTRACTS:
        found.write(inspect.type_info(contract))
    for name in NAMES:
        content = inspect.type_info(find_figure(name).content_type)
        assert isinstance(content, inspect.StructType)
        sections = [f"{each.name}: {found.write(each.type)};" for each in content.fields if each.name in SECTIONS]
        figures.append(f"  {name}: {{ {' '.join(sections)} }};\n")
    return f"declare namespace Py {{\n{found}interface Figures {{\n{''.join(figures)}}}\n}}\n"


if __name__ == "__main__":
    print(declarations(), end="")
