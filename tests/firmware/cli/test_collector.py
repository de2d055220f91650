"""The garbage collector runs between heartbeats, so it must never have much to do at once."""

import gc

from sharktoy.cli import main


def test_a_command_runs_with_small_collections_that_skip_its_modules():
    gc.unfreeze()
    assert main(["pins"]) == 0
    assert gc.isenabled()
    assert gc.get_threshold()[0] <= 2000
    assert gc.get_freeze_count() > 0
