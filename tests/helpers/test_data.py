import pandas as pd
import pytest

from _setup import dictionary, load
from econbook.data import load_data
from econbook.errors import BookError

CLEAN = "food_exp,income\n115.22,3.69\n1135.9,4\n"
ENTRY = """food:
  {title: T, description: D, source: S, terms: T, columns: {
    food_exp: {meaning: M, unit: U}, income: {meaning: M, unit: U%s}}}
"""


@pytest.fixture
def read(tmp_path):
    def read(text, options="", encoding="utf-8"):
        (tmp_path / "dictionary.yml").write_text(ENTRY % options)
        (tmp_path / "food.csv").write_bytes(text.encode(encoding))
        return load_data(tmp_path, "food")

    return read


def test_the_books_data_sets():
    rows = {name: len(load(name)) for name in dictionary()}
    assert rows == {"food": 40, "wage1": 526, "vote1": 173, "caschool": 420, "anscombe": 44}


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , ").upper(),
        CLEAN.replace("food_exp", "Food Exp"),
        CLEAN.replace("\n", "\n\n,\n"),
        CLEAN.replace("\n", ",,\n"),
        'Food, "income" and more\n\n' + CLEAN,
        "income,id,food_exp\n3.69,a,115.22\n4,,1135.9",
        '"food_exp","income"\n"115.22","3.69"\n"1,135.9","4"\n',
        "sep=;\nfood_exp;income\n115,22;3,69\n1.135,9;4\n",
    ],
)
def test_a_saved_file_reads_as_the_clean_one(read, text):
    expected = pd.DataFrame({"food_exp": [115.22, 1135.9], "income": [3.69, 4]})
    pd.testing.assert_frame_equal(read(text), expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("food_exp,pay\n1,2\n", "row 1: column 'income' is missing"),
        ("", "column 'food_exp' is missing"),
        ("food_exp,income,Income\n1,2,3\n", "column 'income' appears twice"),
        ("food_exp,income\n", "no rows below the header"),
        ("Title\n\n" + CLEAN + "\n5,n/a\n", "row 7, column 'income': 'n/a' is not a number"),
        (CLEAN + "NaN,1\n", "row 4, column 'food_exp': 'NaN' is not a number"),
        (CLEAN + "5,\n", "row 4, column 'income': the cell is empty"),
        (CLEAN + "5\n", "row 4, column 'income': the cell is empty"),
        (CLEAN + "5,1,7\n", "row 4, column 3: '7' lies beyond the last named column"),
        ("food_exp;income\n1,234;5\n", "row 2, column 'food_exp': '1,234' may mark decimals or"),
        ("food_exp;income\n1,5;2,5\n1.5;3\n", "row 3, column 'food_exp': '1.5' is not a number"),
    ],
)
def test_a_doubtful_file_is_refused_by_row_and_column(read, text, message):
    with pytest.raises(BookError, match=r"food\.csv") as error:
        read(text)
    assert message in str(error.value)


def test_another_encoding_is_refused(read):
    with pytest.raises(BookError, match=r"food\.csv: not UTF-8"):
        read(CLEAN, encoding="utf-16")


def test_optional_and_text_columns(read):
    assert read(CLEAN + "5,\n", ", optional: true")["income"].isna().tolist() == [0, 0, 1]
    assert read(CLEAN + "5,NA\n", ", text: true")["income"].tolist() == ["3.69", "4", "NA"]


def test_a_faulty_dictionary_entry_is_named(read):
    with pytest.raises(BookError, match=r"dictionary\.yml: 'food' needs"):
        read(CLEAN, ", colour: red")
