import pytest

from sharktoy_sim import trace
from sharktoy_sim.play.games import Plan, play

CLEAN = """actuation,kind,microseconds,level
1,press,0.5,0
1,press,250.5,1
1,press,1000.5,0
2,release,0,1
2,release,88000,0
2,release,105000,1
"""


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "trace.csv").write_bytes(text.encode(encoding))
    return trace.read(tmp_path / "trace.csv")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace(",", "\t").upper(), "utf-16"),
        (CLEAN.replace(",", ";").replace(".", ","), "cp1252"),
        (CLEAN.replace("88000", '"88,000"').replace("1000.5", '"1,000.5"'), "utf-8"),
        (CLEAN.replace(",", ";").replace(".", ",").replace("88000", "88.000"), "utf-8"),
        (CLEAN.replace("2,release,0", "# let go, slowly\n#2,release,7,1\n2,release,0"), "utf-8"),
        (f"Our rocker switch\n\n{CLEAN},,,\n", "utf-8"),
    ],
)
def test_a_recording_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    [(press, release)] = read(tmp_path, text, encoding)
    assert press == pytest.approx([0, 0.00025, 0.001])
    assert release == pytest.approx([0, 0.088, 0.105])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a header"),
        (CLEAN.replace("250.5", "soon"), "line 3"),
        (CLEAN.replace("250.5", "nan"), "line 3"),
        (CLEAN.replace("2,release", "2,press"), "line 5: a release should come here"),
        (CLEAN.replace("1,press,1000.5,0\n", ""), "line 3: a press must end at level 0"),
        (CLEAN.replace("1,press,250", "#N/A,press,250"), "line 3"),
        (CLEAN.replace("1,press,250.5,1", "#REF!,#REF!,#REF!,#REF!"), "line 3"),
        (CLEAN.replace("88000", "88,000"), "line 6"),
        (CLEAN.replace(".5", "").replace("88000", '"88,000"'), "line 6: 88,000 could be 88 or"),
        (CLEAN.replace(".5", "").replace(",", ";").replace("88000", "88.000"), "line 6: 88.000"),
        (CLEAN.replace("105000", "9000000"), "bounce of more than"),
    ],
)
def test_a_bad_recording_is_refused_with_its_line(tmp_path, text, cause):
    with pytest.raises(trace.TraceError, match=cause):
        read(tmp_path, text)


def test_the_recording_really_shapes_the_presses(tmp_path):
    rocker = play(Plan({}, trace=read(tmp_path, CLEAN)), seed=1)
    hopeless = play(Plan({}, trace=read(tmp_path, CLEAN.replace("105000", "140000"))), seed=1)
    assert rocker.presses_seen == rocker.presses_made
    assert hopeless.presses_seen == 2 * hopeless.presses_made
