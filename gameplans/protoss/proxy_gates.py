from . import *

has_failed = after("6:30") & ~ahead


class ProxyGates(ProtossPlan):
    """Zealots from gateways near the enemy, without a pause. If that fails, reavers at home."""

    against = PROTOSS
    opening = """
        7 pylon @ proxy, 9 gate @ proxy, 9 gate @ proxy
    """
    defences = ()
    rules = (
        scout(at=9),
        group(
            "all in",
            pump(PROBE, upto=11),
            pump(ZEALOT),
            pump(PROBE, upto=15),
            get(GATEWAY, 3, at=PROXY, when=workers(15)),
            pump(PROBE, upto=19),
            cancel(GATEWAY, keep=3),
            strike(when=have(ZEALOT)),
            when=ever(started(GATEWAY, 2)),
            until=has_failed,
        ),
        switch_to("three gate robo", when=has_failed),
        pump(DRAGOON, when=after("7:00")),
    )
