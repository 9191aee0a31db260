import gc
import weakref

from broodmind import garbage


class Knot:
    def __init__(self):
        self.itself = self


def test_a_collection_sees_only_what_the_match_made_and_still_frees_it():
    before = gc.get_threshold(), list(gc.callbacks)
    with garbage.short_collections():
        assert len(gc.get_objects()) < 1000
        knot = weakref.ref(Knot())
        for _ in range(20_000):
            Knot()
        assert knot() is None
    assert (gc.get_threshold(), gc.callbacks) == before and not gc.get_freeze_count()


def test_what_makes_a_collection_slow_is_frozen_until_the_match_ends(monkeypatch):
    monkeypatch.setattr(garbage, "LONGEST_PAUSE", 0)
    with garbage.short_collections():
        hoard = [Knot() for _ in range(200_000)]
        assert len(gc.get_objects()) < 80_000
    knot = weakref.ref(hoard[0])
    del hoard
    gc.collect()
    assert knot() is None
