import pytest

from game.screen.blocks import Bar
from game.screen.statusbar import status_line


def test_a_list_of_what_is_held_never_looks_whole_when_it_is_not():
    bar = Bar("", (1, 23), "Whispering Beds", (0, 3), [("stamina", 2, 2), ("theirs", 0, 1)], ["bag", "loaf"])
    lines = [status_line(bar, width) for width in range(20, 100)]
    assert {line.rpartition("  ")[2] for line in lines if "bag" in line} == {"bag…", "bag, loaf"}


@pytest.mark.parametrize("width", [60, 79, 120])
def test_the_track_keeps_its_scale_whatever_else_is_in_the_bar(width):
    bars = (Bar("", (gap, 24), "x" * name, (0, 4), [("stamina", 2, 2)]) for gap in (7, 10) for name in range(3, 30))
    assert len({status_line(bar, width).find("│") for bar in bars} - {-1}) == 1
