"""Sequences from every form that they come in."""

import random
from datetime import date

import pandas as pd
import pytest
from contents import sequences_in

import arffmine
from arffmine.io.load import load_events
from arffmine.io.options import ReadOptions

ROWS = [
    (1, 1, ["10", "30"]),
    (1, 4, ["80"]),
    (2, 3, ["10"]),
    (2, 7, ["30", "40"]),
    (2, 20, ["60", "70", "80"]),
    (3, 2, ["30", "50"]),
    (3, 13, ["70", "80"]),
]
SEQUENCES = {
    "1": [["10", "30"], ["80"]],
    "2": [["10"], ["30", "40"], ["60", "70", "80"]],
    "3": [["30", "50"], ["70", "80"]],
}
SHUFFLED = random.Random(0).sample(ROWS, len(ROWS))
LONG = [(id, time, item) for id, time, items in SHUFFLED for item in items]


def lists(top, line, joiner=","):
    return top + "".join(line.format(i, t, joiner.join(items)) + "\n" for i, t, items in SHUFFLED)


def long(line, top="id,time,item\n"):
    return top + "".join(line.format(*row) + "\n" for row in LONG)


@pytest.fixture
def read(tmp_path):
    def run(text, name="data.csv", **options):
        (tmp_path / name).write_text(text)
        return load_events(tmp_path / name, ReadOptions(**options))

    return run


@pytest.mark.parametrize(
    "text",
    [
        long("{},{},{}"),
        long("{2};{1};{0};9", "Product;Day;Customer ID;Price\n"),
        long("{},{},{}", "wer,wann,was\n"),
        lists("sid,eid,items\n", '{},{},"{}"'),
        lists("id,time,items\n", "{},{},{}"),
        lists("id,time,items\n", "{},{},{}", " "),
        lists("id\ttime\titemset\n", "{}\t{}\t{{{}}}"),
        lists("id,time,item1,item2,item3\n", "{},{},{}"),
        lists("", "{},3/{}/2024,{}"),
        'id,sequence\n1,"<{10,30}{80}>"\n2,"<{10} {30, 40} {60,70,80}>"\n3,"<(30,50)(70,80)>"\n',
    ],
)
def test_rows_in_any_order(read, text):
    assert sequences_in(read(text)) == SEQUENCES


@pytest.mark.parametrize(
    "time",
    [
        "2024-03-{1:02}",
        "202403{1:02}",
        "3/{1}",
        "{1}/3/24",
        "{1:02}.03.2024 10:30",
        "2024/3/{1} 9:05 PM",
        "{1} March 2024",
        "{1}-Mar",
        '"Mar {1}, 2024"',
        "2024-03-{1:02}T23:30:00-05:00",
    ],
)
def test_dates_keep_their_gaps(read, time):
    events = read(long("{0}," + time + ",{2}"))
    assert sequences_in(events) == SEQUENCES
    assert events.dated
    assert ((events.times - events.times[0]) / 86400 + 1).tolist() == [row[1] for row in ROWS]


def test_time_zones_and_numbered_periods(read):
    same = (
        "id,time,item\n1,2024-01-01T12:00Z,a\n1,2024-01-01 17:30+0530,b\n1,2024-01-01 1:00 pm,c\n"
    )
    assert sequences_in(read(same)) == {"1": [["a", "b"], ["c"]]}
    assert sequences_in(read(long("{},week {},{}"))) == SEQUENCES


def test_day_or_month_first_is_asked(read):
    text = "id,date,item\n1,1/2/2024,a\n1,2/1/2024,b\n"
    with pytest.raises(
        arffmine.DataError, match=r"line 2: The time '1/2/2024'.*\n.*date_order='dmy'"
    ):
        read(text)
    assert sequences_in(read(text, date_order="dmy")) == {"1": [["b"], ["a"]]}
    assert sequences_in(read(text, date_order="mdy")) == {"1": [["a"], ["b"]]}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("13/1/2024", "1/13/2024"),
        ("2024-01-01", "2024-02-30"),
        ("2024-01-01", "soon"),
        ("2024-01-01", "3/25"),
        ("1", "x"),
        ("1", ""),
    ],
)
def test_an_unfit_time_names_its_line(read, first, second):
    with pytest.raises(arffmine.DataError, match="line 4"):
        read(f"id,time,item\n1,{first},a\n2,{first},a\n1,{second},b\n")


def test_spmf(read):
    text = "10 30 -1 80 -1 -2\n10 -1 30 40 -1 60 70 80 -1 -2\n30 50 -1 70 80 -1 -2\n"
    assert sequences_in(read(text, "a.txt")) == SEQUENCES
    named = read("@CONVERTED_FROM_TEXT\n@ITEM=1=a b\n@ITEM=-1=|\n<0> 1 -1 <5> 1 2 -1 -2\n", "a.txt")
    assert sequences_in(named) == {"1": [["a b"], ["2", "a b"]]}
    assert named.times.tolist() == [0, 5]


def test_a_sequence_a_line(read):
    expected = {"1": [["3"], ["1"], ["3"]], "2": [["1"]], "3": [["2"], ["1"]]}
    assert sequences_in(read("3 1 3\n1\n2 1 \n", "a.txt")) == expected


def test_numbers_that_may_be_ids_and_times_are_asked_about(read):
    with pytest.raises(arffmine.DataError, match="time='2'"):
        read(long("{},{},{}", ""))
    assert sequences_in(read(long("{},{},{}", ""), id="1", time="2")) == SEQUENCES


def test_wekas_form_tells_shared_labels_apart(read):
    header = "@relation r\n@attribute s {b,a}\n@attribute day {x,y}\n@attribute q {x,z}\n"
    events = read(header + "@attribute item {k}\n@data\na,x,x,k\nb,y,?,?\na,y,z,?\n", "a.arff")
    assert sequences_in(events) == {
        "a": [["day=x", "k", "q=x"], ["day=y", "q=z"]],
        "b": [["day=y"]],
    }


def test_relational_sequences(read, shared):
    events = load_events(shared / "real" / "files" / "sequences_relational.arff")
    assert len(events) == 15
    assert sequences_in(events)["14"] == [["JC"], ["CF"]]


def test_python_objects():
    dated = [(id, date(2024, 3, time), item) for id, time, item in LONG]
    frame = pd.DataFrame(dated, columns=["customer", "date", "product"])
    nested = pd.DataFrame(SHUFFLED, columns=["id", "time", "items"])
    stamped = frame.assign(date=pd.to_datetime(frame.date))
    for source in SEQUENCES, list(SEQUENCES.values()), SHUFFLED, frame, nested, stamped:
        assert sequences_in(load_events(source)) == SEQUENCES
    assert sequences_in(load_events([["a", "b", "a"]])) == {"1": [["a"], ["b"], ["a"]]}


def test_to_wekas_form_sorted(cli, tmp_path, weka):
    (tmp_path / "a.csv").write_text("id,time,tea,cake\n10,2,b,y\n9,5,a,x\n10,1,a,x\n9,6,b,x\n")
    assert cli("convert", tmp_path / "a.csv", tmp_path / "a.arff", "--time", "time").status == 0
    assert (tmp_path / "a.arff").read_text().endswith("@data\n9,a,x\n9,b,x\n10,a,x\n10,b,y\n")
    report = weka(
        "--3.6", "weka.associations.GeneralizedSequentialPatterns", "-t", tmp_path / "a.arff"
    )
    assert "<{a,x}{b}> (2)" in report


def test_wekas_form_cannot_hold_a_basket(cli, tmp_path):
    (tmp_path / "a.csv").write_text(long("{},{},{}"))
    status, _, error = cli("convert", tmp_path / "a.csv", tmp_path / "a.arff", "--to", "events")
    assert (status, (tmp_path / "a.arff").exists()) == (2, False)
    assert "id '1' has '10' and '30' together" in error
    assert cli("convert", tmp_path / "a.csv", tmp_path / "a.arff", "--to", "table").status == 0
    assert sequences_in(load_events(tmp_path / "a.arff")) == SEQUENCES


def events_in(text, folder, **options):
    (folder / "events.csv").write_text(text)
    return load_events(folder / "events.csv", ReadOptions(**options))


@pytest.mark.parametrize(
    "moment",
    [
        "2024/03/01 3:00:00 PM GMT+1",
        "2024-03-01 9:00 EST",
        "Fri Mar 01 15:00:00 CET 2024",
        "2024-03-01 2pm",
        "2024-03-01T19:30:00+05:30",
    ],
)
def test_clocks_and_zones(moment, tmp_path):
    events = events_in(f"id,time,item\n1,2024-03-01,a\n1,{moment},b\n", tmp_path)
    assert events.times[1] - events.times[0] == 14 * 3600


def test_a_clock_that_is_not_understood_is_refused(tmp_path):
    with pytest.raises(arffmine.DataError, match="line 3"):
        events_in("id,time,item\n1,2024-03-01,a\n1,2024-03-01 10:15 XYZ,b\n", tmp_path)


def test_a_month_with_a_number_is_asked_about(tmp_path):
    text = "id,month,item\n1,Jan-24,b\n1,Nov-23,a\n"
    with pytest.raises(arffmine.DataError, match="date_order='my'"):
        events_in(text, tmp_path)
    assert sequences_in(events_in(text, tmp_path, date_order="my")) == {"1": [["a"], ["b"]]}
    assert sequences_in(events_in(text, tmp_path, date_order="mdy")) == {"1": [["b"], ["a"]]}


@pytest.mark.parametrize(
    "text",
    [
        "id,date,time,item\n1,2024-03-02,11:00,a\n1,2024-03-01,17:00,b\n1,2024-03-02,9:00,c\n"
        "2,2024-03-02,9:00,a\n",
        "id,path\n1,b > c > a\n2,a\n",
        'id,pages\n1,"b,c,a"\n2,a\n',
        "SID,Sequence\n1,<b(c)a>\n2,<a>\n",
    ],
)
def test_other_ways_to_give_an_order(text, tmp_path):
    assert sequences_in(events_in(text, tmp_path)) == {"1": [["b"], ["c"], ["a"]], "2": [["a"]]}
