"""Whatever a book's text and data hold, its notebooks hold the same."""

import random

import nbformat
import pytest
import yaml
from cells import cell
from notebook_reader import assert_same_frame, load_of, open_to_mathjax, shown
from small_book import ONE

from econbook.data import load_data
from econbook.errors import BookError
from econbook.outputs.notebook_setup import ROOM

TEXTS = [
    *["$5 or $6", "$$5$$", r"\$5", r"\(x\) \[y\]", r"\begin{a}b\end{a}", "<i>x</i>", "<!-- x -->"],
    *["[x](y)", "![x](y)", "[x]: y", "[x] y", "&amp; &#35;", "*x* _y_ ~~z~~", "`x`", "a|b", "a\\"],
    *["# x", "x #", "1. x", "2) x", "- x", "+ x", "> x", "---", "===", "```", "~~~"],
    *["https://x.example/a_b", "www.x.example", "a@x.example"],
]
PLACES = r"""
for text in texts:
    # Entities get each character past Pandoc as it is.
    text = "".join(f"&#{ord(sign)};" for sign in text)
    print(f"## {text} {{.unnumbered}}\n\n{text}\n\n> {text}\n\n- {text}\n\nFirst\\\n{text}\n")
    print(f"| {text} |\n|---|\n| {text} |\n\n: {text}\n")
"""
FORMULAS = r"""
From \$5 to $x$, \$$y$ or $\$7$, the $i$th and **\$8**, *a*\$9, 2^nd^, `$a` and `$b`.

| Bar | Code |
|---|---|
| $P(A|B) + \|x\|$ | <code>a&#124;b</code> |

Wow\![A link](https://x.example/a(1)$b$) ![\$1 \] \$2](https://x.example/a.png){fig-alt="$1 ] $2"}

````
```
$a$


b
````

::: {.check}
Is it \$1 or \$2?

- [x] \$1, not \$2.

  From \$3 to \$4.
- [ ] \$2.

  No.
:::
"""
ODD = """\
zip,word,number,count,huge,note
02139,NA,0.1234567890123456789,1,18446744073709551615,
00501,null,-0.0,,1,
1e3,"a, ""b""\nc",1.7976931348623157e99,9007199254740993,2,
,é\\n\u2028{x},0.30000000000000004,3,3,
"""


def notebook(book):
    (file,) = book.make(lambda build: build.notebook(ONE)).values()
    found = nbformat.reads(book.content(file).decode(), as_version=4)
    nbformat.validate(found)
    return found


def add_data(book, name, rows, **columns):
    about = dict.fromkeys(["title", "description", "source", "terms"], "Some\nwords")
    about["columns"] = {key: {"meaning": "x", "unit": "x"} | kind for key, kind in columns.items()}
    entry = yaml.safe_dump({name: about}, sort_keys=False)
    book.write("data/dictionary.yml", book.read("data/dictionary.yml") + entry)
    if rows:
        book.write(f"data/{name}.csv", rows)


def test_text_stays_text_wherever_it_stands(shared_book):
    shared_book.chapter(cell(f"texts = {TEXTS!r}{PLACES}", echo="false", output="asis"))
    root = shown(notebook(shared_book))
    assert open_to_mathjax(root) == []
    blocks = [(block.tag, " ".join(block.text_content().split())) for block in root[1:]]
    for place, text in enumerate(TEXTS):
        assert blocks[7 * place : 7 * place + 7] == [
            *[(tag, text) for tag in ("h2", "p", "blockquote", "ul")],
            ("p", f"First {text}"),
            ("p", text),
            ("table", f"{text} {text}"),
        ]
    assert root.xpath(".//a | .//em | .//input | .//formula") == []


def test_formulas_code_and_links_keep_their_signs(shared_book):
    shared_book.chapter(FORMULAS)
    found = notebook(shared_book)
    root = shown(found)
    assert open_to_mathjax(root) == []
    assert root[1].text_content() == "From $5 to , $ or , the th and $8, a$9, 2nd, $a and $b."
    assert root[1].xpath("formula/@tex") == ["x", "y", r"\$7", "i"]
    assert [root[1].find(tag).text_content() for tag in ("strong", "sup")] == ["$8", "nd"]
    assert "$i$<span></span>th" in nbformat.writes(found)
    assert root.xpath(".//td/formula/@tex") == [r"P(A\vert{}B) + \Vert{}x\Vert{}"]
    assert root.xpath(".//td/code/text()") == ["a|b"]
    assert root.xpath(".//a/@href") == ["https://x.example/a%281%29%24b%24"]
    assert root.xpath(".//img/@alt") == ["$1 ] $2"]
    assert root.find(".//pre").text_content() == "```\n$a$\n\n\nb"
    assert "From $3 to $4." in root.find(".//details").text_content()


def test_load_gives_the_books_frame(book):
    text, gaps = {"text": True}, {"optional": True}
    add_data(
        book,
        "odd",
        ODD,
        zip=text | gaps,
        word=text,
        number={},
        count=gaps,
        huge={},
        note=text | gaps,
    )
    add_data(book, "lone", "x,other\n1,a\n,b\n3,c\n", x=gaps)
    load = load_of(notebook(book))
    for name in ("odd", "lone", "food"):
        assert_same_frame(load(name), load_data(book.root / "data", name))
    assert [load("odd").zip[0], load("odd").word[0], len(load("lone"))] == ["02139", "NA", 3]
    with pytest.raises(KeyError, match=r"no data set 'fod'.*'food'"):
        load("fod")

    book.replace("data/lone.csv", "3,c", "4,c")
    assert load_of(notebook(book))("lone").x[2] == 4


def test_a_set_that_is_large_or_broken_matters_only_to_a_chapter_that_names_it(book):
    digits = random.Random(1).randbytes(ROOM // 2).hex()
    rows = "".join(f"{digits[i : i + 100]}\n" for i in range(0, ROOM, 100))
    add_data(book, "large", f"x\n{rows}", x={"text": True})
    add_data(book, "broken", "x\n1\nten\n", x={})
    add_data(book, "absent", None, x={})
    found = notebook(book)
    assert len(nbformat.writes(found)) < 30_000
    for name, cause in [
        ("large", "it is large. Download data/large.csv"),
        ("broken", r"data.broken.csv, row 3, column 'x': 'ten' is not a number"),
        ("absent", "data.absent.csv: No such file"),
    ]:
        with pytest.raises(LookupError, match=f"lacks '{name}': {cause}"):
            load_of(found)(name)

    book.chapter("Try `large`.")
    assert_same_frame(load_of(notebook(book))("large"), load_data(book.root / "data", "large"))
    book.chapter("Try `broken`.")
    with pytest.raises(BookError, match=r"broken\.csv, row 3"):
        notebook(book)


def test_a_set_that_a_later_chapter_writes_is_in_every_notebook_of_the_first_build(book):
    add_data(book, "made", None, x={})
    code = 'import time\ntime.sleep(1)\npd.DataFrame({"x": [1, 2]}).to_csv("data/made.csv")'
    book.chapter(cell(code, include="false"), "two")
    site = book.make(lambda build: build.site())
    for name in ("1-one", "2-two"):
        found = nbformat.reads(book.content(site[f"notebooks/{name}.ipynb"]).decode(), as_version=4)
        assert load_of(found)("made").x.tolist() == [1, 2]
