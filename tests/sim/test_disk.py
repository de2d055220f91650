from random import Random

import pytest

from sharktoy_sim.world.disk import MemoryFolder, PowerCut


def survivors(act):
    """Every way that the folder may look after `act` and a power cut."""
    seen = set()
    for seed in range(200):
        folder = MemoryFolder({"a": b"old"})
        act(folder)
        folder.cut_power(Random(seed))
        seen.add(tuple(sorted(folder.files.items())))
    return [dict(files) for files in seen]


def test_a_file_cut_in_mid_write_comes_back_in_many_shapes():
    def overwrite(folder):
        folder.cut_after = 3
        with pytest.raises(PowerCut):
            folder.write("a", b"new")

    shapes = {files.get("a") for files in survivors(overwrite)}
    assert {b"old", b"new", b"", b"\0\0\0", b"ne", None} <= shapes


def test_a_rename_is_whole_but_lasts_only_after_a_sync():
    def replace(folder):
        folder.write("b", b"new")
        folder.rename("b", "a")

    def replace_and_sync(folder):
        replace(folder)
        folder.sync()

    assert {files["a"] for files in survivors(replace)} == {b"old", b"new"}
    assert survivors(replace_and_sync) == [{"a": b"new"}]


def test_nothing_works_until_the_power_is_back():
    folder = MemoryFolder()
    folder.cut_after = 2
    folder.sync()
    for _ in range(2):
        with pytest.raises(PowerCut):
            folder.sync()
    folder.cut_power(Random(0))
    folder.write("a", b"new")
    assert folder.read("a", limit=3) == b"new"
