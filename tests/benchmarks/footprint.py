"""Start-up CPU, memory and idle CPU of `run`, a bare script and Mission Pinball Framework."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles

STARTS = 41
DARK_AFTER = 125
IDLE_SECONDS = 30
SETTINGS = {"silent": "[sound]\nvolume = 0", "sound": "[sound]\ndevice = 'null'"}
SUBJECTS = ("bare", "silent", "sound", "mpf")


@contextmanager
def started(name, folder):
    """Yield the process, once it is ready, and the CPU time that took."""
    folder = Path(folder, name)
    folder.mkdir(exist_ok=True)
    far_end, port = os.openpty()
    command = [sys.executable, Path(__file__).with_name("subjects.py"), name, os.ttyname(port)]
    if name in SETTINGS:
        (folder / "settings.toml").write_text(SETTINGS[name])
        command[2] = "sharktoy"
        command += ["--config", "settings.toml", "--state", "state"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as process:
        try:
            yield process, said(process, "ready")
        finally:
            process.kill()
            os.close(far_end)
            os.close(port)


def said(process, word):
    return next(float(line.split()[-1]) for line in process.stdout if line.startswith(word))


def resident_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def cpu_seconds(process):
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def lamp_milliseconds(process):
    for _ in range(200):
        print(file=process.stdin, flush=True)
        yield said(process, "lamp") * 1000
        time.sleep(0.02)


def measure():
    figures = {}
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        start_up = {name: [] for name in SUBJECTS}
        for _ in range(STARTS):  # In turns, so that a busy moment falls on all alike.
            for name in SUBJECTS:
                with started(name, folder) as (_, seconds):
                    start_up[name].append(seconds * 1000)
        processes = {name: running.enter_context(started(name, folder))[0] for name in SUBJECTS}
        time.sleep(DARK_AFTER)
        before = {name: cpu_seconds(process) for name, process in processes.items()}
        time.sleep(IDLE_SECONDS)
        for name, process in processes.items():
            idle = cpu_seconds(process) - before[name]
            figures[f"{name}_start_up_cpu_ms"] = median(start_up[name])
            figures[f"{name}_peak_resident_mb"] = resident_megabytes(process)
            figures[f"{name}_idle_cpu_percent"] = 100 * idle / IDLE_SECONDS
        for name in ("bare", "mpf"):
            latencies = list(lamp_milliseconds(processes[name]))
            figures[f"{name}_edge_to_lamp_p99_ms"] = quantiles(latencies, n=100)[-1]
    return figures
