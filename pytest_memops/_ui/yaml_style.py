"""Writes YAML as a person would, to stand among lines that a person wrote."""

import yaml

from pytest_memops._ui.yaml_parts import lines_of

#: The emitter breaks a line only after the word that passes this column.
_WIDTH = 88
_FOLDED_FROM = 70


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        if not value.replace("\n", "").isprintable():
            style = '"'
        elif "\n" in value:
            style = "|"
        elif len(value) >= _FOLDED_FROM:
            style = ">"
        return super().represent_scalar(tag, value, style)


def dumped(value: object, column: int) -> list[str]:
    """As lines that start at this column."""
    width = _WIDTH - column
    text = yaml.dump(value, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=width)
    return [line if line == "\n" else " " * column + line for line in lines_of(text)]
