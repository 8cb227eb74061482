import random

import pytest
import re2

from loose_ends.core.needed_words import as_compiled, needed_words

PIECES = [
    *"aabbcABC()()||*+?.^$ {}]-é\n",
    *(
        "(?:",
        "(?P<N>",
        "(?i)",
        "(?-i:",
        "{0}",
        "{2}",
        "{0,2}",
        "{,2}",
        "[ab]",
        "[]a]",
        "[^)|]",
        "[[:alpha:]]",
        "ab",
        "ca",
    ),
    *(r"\b", r"\w", r"\.", r"\(", r"\|", r"\\", r"\x61", r"\141", r"\Qa|\E", r"\pL"),
]


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        (r"send_?Files|res\.download", ("files", "res.download")),
        (r"(?:jwt|jose)\.(?P<HOW>decode|verify)", ("decode", "verify")),
        (r"(safe_)?redirect\w*", ("redirect",)),
        (r"\w+", ("",)),
    ],
)
def test_the_most_telling_words_are_chosen(expression, words):
    assert needed_words(expression) == words


def test_a_text_without_the_words_never_matches():
    chance, options, spared = random.Random(0), re2.Options(), 0
    options.case_sensitive = options.log_errors = False
    for _ in range(1500):
        expression = "".join(chance.choices(PIECES, k=chance.randint(1, 8)))
        words = needed_words(expression)
        try:
            regex = re2.compile(as_compiled(expression), options)
        except re2.error:
            continue
        for _ in range(20):
            text = "".join(chance.choices("aaabbbccAB .(|\\{}]-?", k=chance.randint(0, 7)))
            if not any(word in text.lower() for word in words):
                spared += 1
                assert not regex.search(text.encode()), (expression, words, text)
    assert spared > 2500
