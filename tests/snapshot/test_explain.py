"""The shares of an explanation, which need no database."""

import pytest

from lexwalk import DatabaseError


@pytest.mark.parametrize("measure", ["related", "similar", "link-cosine"])
def test_the_parts_add_up_to_the_score(lw, measure):
    found = lw.explain("hot", "cold", measure, paths=False)
    assert found.score == lw.score("hot", "cold", measure)
    amounts = [share.amount for share in found.shares]
    assert amounts == sorted(amounts, reverse=True)
    assert sum(amounts) + found.rest + sum(found.other_terms.values()) == pytest.approx(found.score, abs=1e-4)


def test_a_snapshot_alone_gives_the_shares(tiny):
    found = tiny.explain("dog", "cat")
    assert found.shares and not found.paths and found.shares[0].from_a is None
    assert "need the database" in str(found)
    with pytest.raises(DatabaseError, match="only scores"):
        tiny.paths("dog", "cat")
