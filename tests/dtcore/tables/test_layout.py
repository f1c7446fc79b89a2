"""The header is found, and no row of data is mistaken for anything else."""

import pytest

from dtcore.tables import NO_HEADER, read_table

WEATHER = "sunny,hot,no\nsunny,mild,no\nrainy,hot,yes\nrainy,mild,yes\nsunny,hot,yes\n"


@pytest.mark.parametrize(
    ("text", "names", "n_rows"),
    [
        ("a,a,,a (2)\n1,2,3,x\n4,5,6,y\n", ["a", "a (3)", "unnamed 3", "a (2)"], 2),
        (",y\n0,a\n1,b\n", ["unnamed 1", "y"], 2),
        ("x,\n1,a\n2,b\n3,a\n", ["x", "unnamed 2"], 3),
        ("country,2019,2020\nPeru,1.5,2\nChad,3,4\n", ["country", "2019", "2020"], 2),
        ("0,1,2\n5.1,3.5,1\n4.9,3,0\n", ["0", "1", "2"], 2),
        ("name,1,2,3\nAl,5,4,4\nBo,3,3,1\n", ["name", "1", "2", "3"], 2),
        ("0,1,a\n1,0,a\n1,1,b\n", ["column 1", "column 2", "column 3"], 3),
        ("#,name,y\n1,Al,a\n2,Bo,b\n", ["#", "name", "y"], 2),
        ("# of rooms,y\n1,a\n2,b\n", ["# of rooms", "y"], 2),
        ("Author,Kim\nDate,2024-01-01\n\nx,y\n1,2\n3,4\n5,6\n7,8\n", ["x", "y"], 4),
        ("sky,heat,play\n" + WEATHER, ["sky", "heat", "play"], 5),
        ("Weather\nBy:,Kim\nsky,heat,play\n" + WEATHER, ["sky", "heat", "play"], 5),
        ("sky,,play\n" + WEATHER, ["sky", "unnamed 2", "play"], 5),
        (WEATHER, ["column 1", "column 2", "column 3"], 5),
        ("a,b,y\na,b,x\nb,a,z\n", ["a", "b", "y"], 2),
        ("x,y\n,a\n,b\n1,a\n2,b\n", ["x", "y"], 4),
        ("x,y\n\n1,a\n\n2,b\n", ["x", "y"], 2),
        ("firm,land,sales\nShell,UK,1\nEni,IT,2\nTotal,FR,4\n", ["firm", "land", "sales"], 3),
        ("way,error\nmedian,1\nmode,2\nmean,9\n", ["way", "error"], 3),
        ("loss,cost\ntotal,9\npartial,2\nnone,0\ntotal,8\n", ["loss", "cost"], 4),
        ("colour,y\nred,a\ngreen,b\nred,a\nblue,\n", ["colour", "y"], 4),
        ("colour,y\n#ff0000,a\n#00ff00,b\n#0000ff,\n", ["colour", "y"], 3),
        ("dose\n0.4\n0.5\n", ["dose"], 2),
        ("colour\nblue\n", ["colour"], 1),
    ],
)
def test_names_and_rows(text, names, n_rows):
    frame = read_table(text).frame
    assert (list(frame.columns), len(frame)) == (names, n_rows)


def test_rows_keep_their_numbers_in_the_file():
    table = read_table("sep=,\nTitle\n\nx,y\n1,a\n\n2,b\n")
    assert (table.options.header_row, table.row_numbers.tolist()) == (4, [5, 7])


def test_the_header_row_can_be_chosen():
    text = "a,b\nc,d\ne,f\n"
    assert list(read_table(text, header_row=2).frame.columns) == ["c", "d"]
    assert len(read_table(text, header_row=NO_HEADER).frame) == 3


def test_encoding_and_separator_can_be_chosen():
    table = read_table("é  b\n1  2\n".encode("cp850"), encoding="cp850", separator=" ")
    assert table.frame.to_dict("list") == {"é": [1], "b": [2]}


def test_a_total_can_be_kept():
    text = "firm,sales\nShell,1\nEni,2\nTotal,4\n"
    assert [str(note) for note in read_table(text).notes] == ["Row 4 sums up the others and was left out."]
    assert len(read_table(text, keep_rows=True).frame) == 3


def test_short_rows_are_reported():
    (note,) = read_table("a,b,c\n1,2,3\n4,5\n6,7,8\n").notes
    assert (note.code, note.params["row"]) == ("short_rows", 3)


def test_quotes_that_first_appear_far_down_are_read():
    frame = read_table("x,y\n" + "1,a\n" * 500 + '2,"b,c"\n').frame
    assert frame["y"].iloc[-1] == "b,c"
