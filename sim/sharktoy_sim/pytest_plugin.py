"""The `rig` fixture, which pytest finds once the package is installed."""

import pytest

from sharktoy_sim.rig import Rig


@pytest.fixture
def rig() -> Rig:
    """A simulated toy at Ready, with the default settings and nobody playing."""
    return Rig()
