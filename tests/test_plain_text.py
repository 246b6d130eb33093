from istanbul.text import plural, width, wrapped


def test_wide_letters_fill_a_line_and_no_more():
    lines = wrapped("東京 " * 12, 16, "- ", "  ")
    assert lines[:2] == ["- 東京 東京 東京", "  東京 東京 東京"]
    assert list(map(width, lines)) == [16] * 4


def test_a_large_count_keeps_its_digits():
    assert plural(1234567, "play") == "1234567 plays"
