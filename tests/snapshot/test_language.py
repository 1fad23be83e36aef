"""Telling English from other languages."""

import pytest

from lexwalk.relatedness.reading.language import Languages
from lexwalk.relatedness.reading.reader import Reader


@pytest.fixture(scope="module")
def is_english(tiny_snapshot):
    return lambda text: tiny_snapshot.view(Languages).is_english(tiny_snapshot.view(Reader).read(text))


@pytest.mark.parametrize(
    "text",
    [
        "Die Suppe ist heiß.",
        "La sopa está caliente",
        "Le chat dort",
        "El gato duerme",
        "Je ne peux pas me connecter",
        "Il mio ordine non è arrivato",
        "Ik heb mijn kaart verloren",
        "Суп горячий",
        "汤很热",
        "我的iPhone坏了",
    ],
)
def test_other_languages(is_english, text):
    assert not is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "Die hard",
        "Oscar de la Renta dress",
        "oscar de la renta dress",
        "ERROR db-prod-03 conn refused",
        "kensington k72335us ci10 fit",
        "Ha, ha, ha!",
        "π * r²",
        "The sign said 出口 in red",
        "\U0001f600",
    ],
)
def test_names_codes_and_symbols_are_english(is_english, text):
    assert is_english(text)
