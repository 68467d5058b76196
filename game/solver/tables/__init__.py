"""Filling in a routes chase's tables, and running them forwards. The only user of numpy.

An array over gaps has one entry for each gap from 1 to `outrun_at` - 1. Stages that are solved together stand side
by side, so that a *column* is one gap of one stage.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
