import gc

import pytest

from lexwalk.garbage import no_collections


def test_the_collector_starts_again_after_an_error():
    with pytest.raises(KeyError), no_collections():
        assert not gc.isenabled()
        raise KeyError
    assert gc.isenabled()


def test_pauses_of_two_threads_may_end_in_either_order():
    for order in ((0, 1), (1, 0)):
        pauses = no_collections(), no_collections()
        for pause in pauses:
            pause.__enter__()
        for at in order:
            pauses[at].__exit__(None, None, None)
        assert gc.isenabled()


def test_a_collector_that_the_caller_stopped_stays_stopped():
    gc.disable()
    try:
        with no_collections():
            pass
        assert not gc.isenabled()
    finally:
        gc.enable()
