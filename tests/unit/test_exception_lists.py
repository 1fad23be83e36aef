"""WordNet's lists of irregular forms, as an editor saves them."""

from tiny import write_wordnet

from lexwalk.loader.sources.wordnet import read_wordnet


def test_a_byte_order_mark_and_blank_lines_change_nothing(tmp_path):
    edited = write_wordnet(tmp_path / "edited")
    (edited / "noun.exc").write_bytes("mice mouse\r\n\r\nwolves wolf\r\n\r\n".encode("utf-8-sig"))
    assert read_wordnet(edited) == read_wordnet(write_wordnet(tmp_path / "clean"))
