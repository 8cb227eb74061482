import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pathspec import GitIgnoreSpec

from loose_ends.core.globs import path_matches

NAMES = st.sampled_from(["a", "ab", "b.py", "a b", "[a]", "!a", "#a", "*"])
PIECES = st.sampled_from(["a", "b", ".py", "/", "*", "**", "?", "[ab]", "[!a]", "[", "]", "!", "#", " ", "\\"])


@pytest.mark.filterwarnings("ignore:Possible nested set")
@settings(max_examples=500, derandomize=True, database=None, deadline=None)
@given(st.lists(NAMES, min_size=1, max_size=3), st.lists(st.lists(PIECES, max_size=4).map("".join), max_size=3))
def test_the_quick_cut_never_changes_the_answer(names, patterns):
    path = "/".join(names)
    try:
        expected = GitIgnoreSpec.from_lines(patterns).match_file(path)
    except Exception:
        assume(False)

    assert path_matches(path, tuple(patterns)) == expected
