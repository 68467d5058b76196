from game.screen.blocks import Bar
from game.screen.statusbar import status_line


def test_a_list_of_what_is_held_never_looks_whole_when_it_is_not():
    bar = Bar("", (1, 23), "Whispering Beds", (0, 3), [("stamina", 2, 2), ("theirs", 0, 1)], ["bag", "loaf"])
    lines = [status_line(bar, width) for width in range(20, 100)]
    assert {line.rpartition("  ")[2] for line in lines if "bag" in line} == {"bag…", "bag, loaf"}
