from tools.build_api import PAGE, reference


def test_the_page_is_current():
    assert PAGE.read_text("utf-8") == reference(), "run: python -m tools.build_api"


def test_every_public_name_says_what_it_does():
    assert [line for line in reference().splitlines() if line.endswith("|  |")] == []
