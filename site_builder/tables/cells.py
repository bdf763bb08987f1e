"""What the text of one cell means: a gap, a number, or a word."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

Row = Sequence[str]

GAPS = frozenset(["", "na", "n/a", "n.a", "<na>", "nan", "null", "#n/a", "#null!", "?", "-", "--", "–", "—", "−"])
# "None" can be a group, such as a treatment, but never a measurement.
NUMBER_GAPS = GAPS | {"none", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "-nan", ".", "..", ":"}
NUMBER_GAPS |= {sign + word for sign in ("", "+", "-", "−") for word in ("inf", "infinity", "∞")}

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")
# Spreadsheets put an apostrophe before text that would otherwise be a formula.
_FORMULA_GUARD = re.compile(r"^'+(?=[=+\-@])")
_CURRENCY = r"(?:[A-Z]{1,2}\$|[$¢£¥\u20a0-\u20bf]|(?:USD|EUR|GBP|CHF|kr\.?|Rs\.?) )"
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<currency>{_CURRENCY}?) ?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)(?:[eEdD](?P<exponent>[-+][0-9]+|(?<=[eE])[0-9]+))?"
    rf" ?(?P<unit>(?:{_CURRENCY}|[%‰±]|/ ?[0-9]{{1,3}}|°? ?[^\W\d_]{{1,7}}[23]?(?:/[^\W\d_]{{1,4}}[23]?)?|°)?)"
)
_DIGITS = {
    mark: re.compile(rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{2}})*(?:{group}[0-9]{{3}})+)(?:[{mark}][0-9]*)?")
    for mark, group in ((".", "[,' ]"), (",", "[.' ]"))
}
_REWRITINGS = [
    (re.compile(rf"^({_CURRENCY}?) ?\((.*)\)$"), r"-\1\2"),  # accountants' negative amounts
    (re.compile(r"^([0-9.,]+[.,][0-9]{2})-$"), r"-\1"),  # with cents, unlike the grade 2-
    (re.compile(rf"^({_CURRENCY}) ?-$"), r"\g<1>0"),  # and their zero
    (re.compile(r"± ?[0-9.,]+$"), "±"),
]
_STORED = re.compile(r"-?[0-9]+e-[1-9][0-9]?")
_ZERO_FRACTION = re.compile(r"^(-?[0-9]+)[.,]0*$")
POINTED = re.compile(r"-?(0?\.[0-9]+|[0-9]+\.([0-9]{1,2}|[0-9]{4,})|[0-9]{4,}\.[0-9]+)")  # unlike 1.234
# Turns most words, codes and times down quickly.
MAY_BE_NUMBER = re.compile(r"(?!.*:)\W*(\x1b.*|[A-Z]{1,2}\$|USD|EUR|GBP|CHF|kr|Rs)?\W*(\d|[-−–]\s*$)")
_BELOW = re.compile(r"^(<=?|≤) ?")
_TYPOGRAPHY = str.maketrans("−–’", "--'")


class Number(NamedTuple):
    readings: dict[str, float]  # by decimal mark: 1,234 has two readings that differ, 1.5 has one
    unit: str  # a currency sign, % or a unit; empty for a bare number
    censored: bool = False  # it is the limit in "<0.05"

    def value(self, marks: str) -> float | None:
        """None unless these decimal marks leave it exactly one reading."""
        values = {self.readings[mark] for mark in marks if mark in self.readings}
        return values.pop() if len(values) == 1 else None


def clean(text: str) -> str:
    """Text as it is shown: one line, composed accents, nothing invisible."""
    if text.isascii() and text.isprintable() and "  " not in text and text[:1] not in " '" and text[-1] != " ":
        return text
    return _FORMULA_GUARD.sub("", " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split()))


def filled(row: Row) -> list[str]:
    return list(filter(str.strip, row))


def fold(text: str) -> str:
    """What the spellings of one word share, whatever their case, spaces, width or final period."""
    return unicodedata.normalize("NFKC", clean(text)).casefold().replace("’", "'").removesuffix(".")


@lru_cache(maxsize=4096)
def read_number(text: str) -> Number | None:
    if POINTED.fullmatch(text):  # most cells
        return Number({".": float(text)}, "")
    if len(text) > 400 or not MAY_BE_NUMBER.match(text):
        return None
    text = clean(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY))
    censored, text = text.startswith(("<", "≤")), _BELOW.sub("", text)
    if not text[-1:].isdigit() or "±" in text:
        for form, plain in _REWRITINGS:
            text = form.sub(plain, text)
    found = _NUMBER.fullmatch(text)
    if not found or (found["sign"] and found["late_sign"]):
        return None
    sign, exponent = found["sign"] + found["late_sign"], f"e{found['exponent'] or 0}"
    readings = {
        mark: float(sign + re.sub(f"[^0-9{mark}]", "", found["digits"]).replace(mark, ".") + exponent)
        for mark, pattern in _DIGITS.items()
        if pattern.fullmatch(found["digits"])
    }
    return Number(readings, found["currency"].strip() + found["unit"], censored) if readings else None


def is_bare_number(text: str) -> bool:
    number = read_number(text)
    return number is not None and not number.unit and not number.censored


def number_text(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(float(value)).removesuffix(".0")


def stored_text(value: float) -> str:
    """A workbook's number among text cells: 1.25 becomes 125e-2, which no decimal mark can change."""
    whole, _, fraction = np.format_float_positional(value, trim="-").partition(".")
    return f"{int(whole + fraction)}e-{len(fraction)}" if fraction else whole


def spelling(text: str) -> str:
    """A group's or a row's name as it is shown. Programs write the code 1 as 1.0 in a column with gaps."""
    if (text := clean(text))[:1].isalpha():
        return text
    return number_text(float(text)) if _STORED.fullmatch(text) else _ZERO_FRACTION.sub(r"\1", text)


def r_name(text: str) -> str:
    """As R's `read.csv` rewrites a header: "1-A" becomes "X1.A"."""
    return re.sub(r"[^\w.]", ".", text if re.match(r"[^\W\d_]|\.(?!\d)", text) else f"X{text}")


def natural_order(text: str) -> tuple[float, list[str]]:
    """Sorts numbers by value, and "site 2" before "site 10"."""
    value = float(text) if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text) else float("inf")
    return value, [re.sub("[0-9]+", lambda digits: digits[0].zfill(20), text.casefold()), text]
