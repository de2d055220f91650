"""Coverage-guided fuzzing of the log's reader, replay and export. Needs atheris.

python tests/fuzz/log.py -max_total_time=600
"""

import io
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["sharktoy"]):
    from sharktoy.log import reading
    from sharktoy.log.replay import replay
    from sharktoy.log.vcd import vcd

SAMPLES = Path(__file__).parents[1] / "samples"
HEADER, *LINES = (SAMPLES / "log-v1.jsonl").read_bytes().splitlines(keepends=True)


def try_one(data):
    # Half the inputs get a good header, or few would get past the first line.
    content = HEADER + data[1:] if data[:1] < b"\x80" else data[1:]
    with suppress(reading.LogError):
        replay(*reading.read(io.BytesIO(content)))
    with suppress(reading.LogError):
        list(vcd(*reading.read(io.BytesIO(content))))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        Path(corpus, "steps").write_bytes(b"\0" + b"".join(LINES[:30]))
        for sample in SAMPLES.glob("*.jsonl"):
            lines = sample.read_bytes().splitlines(keepends=True)
            Path(corpus, sample.name).write_bytes(b"\xff" + b"".join(lines[:8]))
        atheris.Setup([*sys.argv, corpus], try_one)
        atheris.Fuzz()
