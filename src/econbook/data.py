"""Loads a data set, matching its CSV file to the data dictionary."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from econbook.errors import BookError
from econbook.files import read_settings, read_text

DICTIONARY = "dictionary.yml"
SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Column:
    meaning: str
    unit: str
    text: bool = False
    optional: bool = False


@dataclass(frozen=True)
class DataSet:
    title: str
    description: str
    source: str
    terms: str
    columns: dict[str, Column]


def read_dictionary(folder: Path) -> dict[str, DataSet]:
    """Every data set in the folder's dictionary, by name."""
    path = folder / DICTIONARY
    found = {}
    for name, entry in read_settings(path).items():
        try:
            columns = {str(key): Column(**value) for key, value in entry["columns"].items()}
            found[str(name)] = DataSet(**{**entry, "columns": columns})
        except (AttributeError, KeyError, TypeError):
            raise BookError(
                f"{path}: '{name}' needs a title, description, source, terms and columns, "
                "each column with a meaning and a unit, and nothing else but text and optional. "
                "Put quotes around a value that holds a comma or a colon."
            ) from None
    return found


def load_data(folder: Path, name: str) -> pd.DataFrame:
    """The dictionary's columns of `NAME.csv`. A cell that cannot be trusted is an error."""
    known = read_dictionary(folder)
    if name not in known:
        raise BookError(f"{folder / DICTIONARY}: no data set '{name}'; it has {', '.join(known)}")
    path, columns = folder / f"{name}.csv", known[name].columns
    cells, separator = _read_cells(path, list(columns))

    required = cells[[key for key, column in columns.items() if not column.optional]]
    _refuse(path, required, required == "", "the cell is empty")
    numeric = [key for key, column in columns.items() if not column.text]
    numbers = _read_numbers(path, cells[numeric], separator)
    return cells.mask(cells == "").assign(**numbers).reset_index(drop=True)


def _read_cells(path: Path, names: list[str]) -> tuple[pd.DataFrame, str]:
    """The named columns as text, indexed by row of the file, and the file's separator."""
    text = read_text(path)
    lines = text.split("\n")
    start, separator, header = _find_header(path, lines, names)
    try:
        rows = pd.read_csv(
            io.StringIO("\n".join(lines[start:])),
            sep=separator,
            names=range(max(line.count(separator) for line in lines[start:]) + 1),
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        raise BookError(f"{path}: {error}") from None
    rows = rows.set_axis(rows.index + start + 1).iloc[1:].apply(lambda cells: cells.str.strip())
    rows = rows[(rows != "").any(axis=1)]
    if rows.empty:
        raise BookError(f"{path}: there are no rows below the header")
    named = max(place for place, name in enumerate(header) if name) + 1
    beyond = rows.iloc[:, named:].rename(columns=lambda place: place + 1)
    _refuse(path, beyond, beyond != "", "{} lies beyond the last named column")
    places = [header.index(_plain(name)) for name in names]
    return rows.iloc[:, places].set_axis(names, axis=1), separator


def _find_header(path: Path, lines: list[str], names: list[str]) -> tuple[int, str, list[str]]:
    """The first line, and its separator, that holds the most of the dictionary's names."""
    wanted = {_plain(name) for name in names}
    best: tuple[int, str, list[str]] = (0, ",", [])
    for number, line in enumerate(lines):
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            header = [_plain(field) for field in fields]
            if len(wanted & set(header)) > len(wanted & set(best[2])):
                best = (number, separator, header)
        if wanted <= set(best[2]):
            break
    for name in names:
        count = best[2].count(_plain(name))
        if count != 1:
            cause = "appears twice in" if count else "is missing from"
            raise BookError(f"{path}, row {best[0] + 1}: column '{name}' {cause} the header")
    return best


def _plain(name: str) -> str:
    """A column's name without its case or spacing, so that "Food Exp" is food_exp."""
    return "_".join(name.casefold().split())


def _read_numbers(path: Path, cells: pd.DataFrame, separator: str) -> dict[str, pd.Series]:
    """Read the cells with whichever decimal mark fits all of them."""
    point, comma = _parse(cells, ".", ","), _parse(cells, ",", ".")
    bad_point, bad_comma = ((numbers.isna() & (cells != "")) for numbers in (point, comma))
    if bad_comma.sum().sum() < bad_point.sum().sum():
        point, bad_point = comma, bad_comma
    elif not bad_comma.any(axis=None) and (separator != "," or "," in "".join(cells.values.flat)):
        differs = point.notna() & (point != comma)
        _refuse(path, cells, differs, "{} may mark decimals or thousands; write it as 1234.0")
    _refuse(path, cells, bad_point, "{} is not a number (a column of words needs text: true)")
    return {str(name): values for name, values in point.items()}


def _parse(cells: pd.DataFrame, decimal: str, thousands: str) -> pd.DataFrame:
    """The cells as numbers, missing where they are not written with these marks."""
    mark, group = re.escape(decimal), f"[{thousands} \u00a0\u202f]"
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+)"
    number = rf"[-+−]?(?:{whole}(?:{mark}[0-9]*)?|{mark}[0-9]+)(?:[eE][-+]?[0-9]{{1,2}})?"
    plain = str.maketrans({"−": "-", decimal: "."} | dict.fromkeys(group[1:-1]))
    written = {name: text.where(text.str.fullmatch(number)) for name, text in cells.items()}
    return pd.DataFrame(
        {name: pd.to_numeric(text.str.translate(plain)) for name, text in written.items()},
        index=cells.index,
    )


def _refuse(path: Path, cells: pd.DataFrame, bad: pd.DataFrame, cause: str) -> None:
    """Raise for the first bad cell, if there is one."""
    for row, column in zip(*bad.to_numpy(dtype=bool).nonzero(), strict=True):
        where = f"{path}, row {cells.index[row]}, column {cells.columns.tolist()[column]!r}"
        raise BookError(f"{where}: {cause.format(repr(cells.iat[row, column]))}")
