"""Writes MathML as a line of plain text, for the clipboard and for search."""

import re

from lxml import etree

SUBSCRIPTS = dict(zip("0123456789+−=()ijknt", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₙₜ", strict=True))
SUPERSCRIPTS = dict(zip("0123456789+−=()in′∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿ′*", strict=True))
ACCENTS = {"ˉ": "\u0304", "‾": "\u0304", "^": "\u0302", "~": "\u0303", "˙": "\u0307", "⃗": "\u20d7"}
ACCENT_NAMES = {"\u0304": "bar", "\u0302": "hat", "\u0303": "tilde", "\u0307": "dot", "⃗": "vec"}
SPACED = "=≠≈≡∼<>≤≥≪≫→⟶⇒⟹⇔⟺∝∈⊥×⋅∩∪"
SIGNS = "+−±∓"
BRACES = "⏞⏟"
INVISIBLE = dict.fromkeys([0x200B, *range(0x2061, 0x2065)])
BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# What needs no brackets above or below a slash: a number, or a name with its marks and argument.
ONE_TERM = re.compile(
    r"[\d.,]+|√?(?:[^\W\d][\u0300-\u036f]?(?:[₀-ₜᵢⱼ]*|_\w)|[A-Z]+|[A-Za-z]*\0)[⁰-ⁿ¹²³]*"
)


def as_text(mathml: str) -> str:
    text = _text(etree.fromstring(mathml)).translate(INVISIBLE)
    lines = (re.sub(r"(?<=[(\[]) | (?=[)\],])", "", " ".join(t.split())) for t in text.split("\n"))
    return "\n".join(filter(None, lines))


def _text(element: etree._Element) -> str:
    parts = [_text(child) for child in element]
    match element.tag, parts:
        case "mspace" | "mphantom", _:
            return "" if element.get("width", "").startswith("-") else " "
        case "mfrac", [above, below] if element.get("linethickness") == "0px":
            return f"{above} choose {below}"
        case "mfrac", [above, below]:
            fraction = f"{_grouped(above)}/{_grouped(below)}"
            return f"({fraction})" if _is_a_factor(element) else fraction
        case "msqrt", _:
            return f"√{_grouped(_joined(element, parts))}"
        case "mroot", [body, degree]:
            return f"{_grouped(body)}^(1/{_grouped(degree)})"
        case "mover", [*letters, mark] if mark in ACCENTS:
            base, mark = "".join(letters).translate(INVISIBLE), ACCENTS[mark]
            return base + mark if len(base) == 1 else f"{ACCENT_NAMES[mark]}({base})"
        case "mover" | "munder", [base, mark] if mark in BRACES:
            return _grouped(base)
        case "mover" | "munder", [base, note] if element[0].xpath(f"mo[contains('{BRACES}', .)]"):
            return f"{base} [{note}]"
        case "msub" | "munder", [base, below]:
            return _scripted(base, below, "")
        case "msup" | "mover", [base, above]:
            return _scripted(base, "", above)
        case "msubsup" | "munderover", [base, below, above]:
            return _scripted(base, below, above)
        case "mtable", _:
            return "\n".join(parts)
        case "mtr", _:
            return " ".join(parts)
        case _, []:
            return str(element.text or "").replace("∣", "|")
    return _joined(element, parts)


def _joined(element: etree._Element, parts: list[str]) -> str:
    text = ""
    for child, part in zip(element, parts, strict=True):
        operator = child.tag == "mo" and part.strip()
        unary = text.rstrip()[-1:] in f"([{{,/{SPACED}{SIGNS}" and not text.endswith("  ")
        if operator and (
            part in SPACED or (part == "|" and not child.attrib) or (part in SIGNS and not unary)
        ):
            part = f" {part} "
        elif operator and part in ",;":
            part += " "
        elif (child.tag == "mi" and len(part) > 1 and text[-1:].isalnum()) or (
            text.endswith("\u2061") and part[:1].isalnum()
        ):
            part = f" {part}"
        elif child.tag == "mrow" and not part:
            part = "  "  # the empty group by which TeX keeps a sign at a line's start binary
        text += part
    return text


def _is_a_factor(element: etree._Element) -> bool:
    """Whether it stands next to something that it multiplies."""
    while element.getparent().tag == "mstyle" and len(element.getparent()) == 1:
        element = element.getparent()
    sides = [
        (element.xpath("preceding-sibling::*"), -1, "([{"),
        (element.xpath("following-sibling::*"), 0, ")]}"),
    ]
    for siblings, nearest, brackets in sides:
        texts = [text for sibling in siblings if (text := "".join(sibling.itertext()).strip())]
        if texts and texts[nearest] not in f"{brackets},.;{SPACED}{SIGNS}":
            return True
    return False


def _grouped(text: str) -> str:
    outline = text = text.translate(INVISIBLE).strip()
    while BRACKETED.search(outline):
        outline = BRACKETED.sub("\0", outline)
    return text if ONE_TERM.fullmatch(outline) else f"({text})"


def _scripted(base: str, below: str, above: str) -> str:
    for script, small, mark in [(below, SUBSCRIPTS, "_"), (above, SUPERSCRIPTS, "^")]:
        tight = script.replace(" ", "")
        if set(tight) <= small.keys():
            base += "".join(small[letter] for letter in tight)
        elif len(tight) == 1 or BRACKETED.fullmatch(tight):
            base += f"{mark}{tight}"
        else:
            base += f"{mark}({script.strip()})"
    # Or the next letter would seem to be part of the script.
    return f"{base} " if re.search(r"[_^].$", base) else base
