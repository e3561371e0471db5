"""From the title screen through the generator's panel."""


def tour(user):
    yield user.click("new_battle")
    yield user.click("regenerate")
    yield user.hover("generator")
    yield user.click("generator")
    for _ in range(4):
        yield user.click("landscape", 1)
    yield user.slide("mix:craters", 1)
    user.click("size", -1)
    yield user.slide("holes", 1)
    user.slide("holes", 0)
    yield user.click("players", -1)
    yield user.click("use_map")
