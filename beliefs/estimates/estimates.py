"""The estimates, worked out afresh from the evidence a slice at a time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...game.clock import MINUTE
from ...game.ids import PLAYABLE_RACES
from ...game.items import value
from ...game.names import Names
from ...game.slices import Sliced, at_once
from ...game.terrain import Base
from ...game.types import Race, UnitType
from ...traces.journal import STORE, Kind
from ..knowledge import Knowledge
from ..timings import SeenTimings
from . import army, attacks, economy, odds, threats
from .arrivals import Arrivals
from .attacks import Approach, Attack, AttackWatch
from .books import Books, draw_up, expansion_order
from .census import Censuses
from .figures import Figures
from .fitted import Fitted
from .habits import Habits
from .hypotheses import WALKING_PACE, Posterior, at_frame, misfits_of, prior_of, weigh
from .library import kinds_of
from .lookouts import Doubts, Lookout, lookouts
from .network import Floats, logistic
from .observations import WEIGHED, Observations, observe
from .plans import FAMILIES, RUSH, Plan, PlanClaim, plans_from
from .production import least_producers
from .threats import TECH_THREATS, THREATS, Signs, Threat
from .whereabouts import Whereabouts

PERIOD = 360
"""Frames from one round of estimates to the next, and half as many again once tech rushes end."""
_SOONEST_ROUND = 120
_TECH_RUSHES_END = 7 * MINUTE
_THREAT_NAMES = Names("threat", {name: name for name in THREATS})
_NAMED_HYPOTHESES = 3


class Evidence(NamedTuple):
    """All that the estimates of one moment are worked out from, for one race."""

    seen: Observations
    books: Books
    approach: Approach
    signs: list[Signs]


class _Joint(NamedTuple):
    """One race's weighed hypotheses, and what follows from them."""

    evidence: Evidence
    posterior: Posterior
    economy: economy.Economy
    army_cues: Floats


class Estimates:
    """Without `fitted` it only keeps watch, which is how evidence is gathered for fitting."""

    def __init__(self, known: Knowledge, timings: SeenTimings, fitted: Fitted | None) -> None:
        self.known, self.fitted = known, fitted
        self.habits: list[Habits] = []
        self.whereabouts, self.figures = Whereabouts(known), Figures(known, fitted is not None)
        usual = "the rules of the game, and how recorded games went"
        self._usual = known.journal.note(
            Kind.PRIOR, STORE, "usual play", usual, "the fitted models"
        )
        self.arrivals = Arrivals(known, timings, self._usual)
        self.builds: dict[str, float] = {}
        """The probability of each build, by name."""
        self.hypotheses: dict[str, float] = {}
        """The likeliest few, by name."""
        self.plans, self.plan, self.plan_note = plans_from({}), Plan.STANDARD, 0
        self.lookouts: list[Lookout] = []
        self._timings, self._censuses, self._watch = timings, Censuses(known), AttackWatch(known)
        self._orders: dict[Base, list[Base]] = {}
        self._priors: dict[tuple[Race, int], Floats] = {}
        self._noted: dict[str, tuple[object, int]] = {}
        self._joints: list[_Joint] = []
        self._joint_note = self._usual
        self._work: Iterator[None] = iter(())
        self._last_round, self._rounds = (-PERIOD, 0), 0
        self._threats = {
            name: Threat(name, self._earliest(name)[0], 0, self._usual) for name in THREATS
        }
        self.attack = Attack(
            self._threats["rush"].earliest, known.home.centre, {}, 0, note=self._usual
        )

    @property
    def start(self) -> Base:
        """Until it is known, any of the possible starts will do."""
        bases = self.known.bases
        return bases.start or (bases.possible_starts or [self.known.home])[0]

    def threat(self, name: str) -> Threat:
        return self._threats[_THREAT_NAMES[name]]

    def update(self, now: int) -> None:
        if now % 48 == 20:
            self._censuses.take(now)
        elif now % 24 == 13:
            self._watch.watch(now)
        elif self.fitted is None:
            return
        elif now % 72 == 71 or now % 504 == 107:
            if now % 144 != 143 or self._has_met_fighters():
                self._locate(self.fitted, long_hidden=now % 72 != 71)
        elif now % 120 == 2 and self._joints:
            if now % 240 == 2 or (now < _TECH_RUSHES_END and self._has_met_fighters()):
                self._forecast(self.fitted)
        elif now % 3 and next(self._work, self) is self and self._is_due(now):
            self._work = self._round(self.fitted)

    def refresh(self) -> None:
        """Does a whole round at once."""
        if self.fitted:
            self._work = iter(())
            at_once(self._round(self.fitted, whole=True))
            for long_hidden in (False, True):
                self._locate(self.fitted, long_hidden)

    def evidence(self, race: Race) -> Sliced[Evidence]:
        known, start = self.known, self.start
        seen = observe(known, self._timings, race, start)
        books = draw_up(known, self._censuses, race, start, self._order())
        yield
        signs = [threats.signs_of(name, known, race) for name in TECH_THREATS]
        return Evidence(seen, books, self._watch.approach(), signs)

    def _order(self) -> list[Base]:
        if (start := self.start) not in self._orders:
            self._orders[start] = expansion_order(self.known, start)
        return self._orders[start]

    def _locate(self, fitted: Fitted, long_hidden: bool) -> None:
        self.whereabouts.update(self.start, self.figures.economy, fitted, long_hidden)

    def _has_met_fighters(self) -> bool:
        """Returns whether one was seen within a minute. If not, half as many updates will do."""
        units = self.known.tracker.units.values()
        return any(attacks.WORTH[unit.kind] and unit.age < MINUTE for unit in units)

    def _is_due(self, now: int) -> bool:
        """A round comes every `PERIOD` frames, and soon after a discovery."""
        news = len(self.known.discoveries) + len(self.habits)
        period = PERIOD if news == self._last_round[1] else _SOONEST_ROUND
        if now < self._last_round[0] + period * (1 if now < _TECH_RUSHES_END else 1.5):
            return False
        self._last_round = now, news
        return True

    def _round(self, fitted: Fitted, whole: bool = False) -> Sliced[None]:
        known = self.known
        self._rounds += 1
        self.whereabouts.fade_fixtures()
        joints = []
        for race in (known.race,) if known.race in PLAYABLE_RACES else PLAYABLE_RACES:
            joints.append((yield from self._weigh(race, fitted)))
        self._joints = joints
        self._note_hypotheses()
        if len(joints) == 1:
            yield from self._reckon(joints[0], fitted)
        else:
            self.figures.forget_race(economy.of_an_unknown_race(known.clock.frame))
        self._judge_builds(fitted)
        yield
        if whole or known.clock.frame < _TECH_RUSHES_END or self._rounds % 2 == 0:
            yield from self.arrivals.update()
        self._judge_threats(fitted)
        yield
        self._forecast(fitted)
        self._rank_lookouts()

    def _weigh(self, race: Race, fitted: Fitted) -> Sliced[_Joint]:
        evidence = yield from self.evidence(race)
        seen, books, approach, _ = evidence
        yield
        library, key = fitted.libraries[race], (race, len(self.habits))
        if key not in self._priors:
            self._priors[key] = prior_of(library, race, self.habits)
        misfits = misfits_of(library, seen, books, approach.first_attack)
        posterior = weigh(library, self._priors[key], misfits, fitted.trust, seen.now)
        yield
        run = yield from economy.run(books, posterior)
        return _Joint(evidence, posterior, run, army.army_cues(posterior, seen, books, run))

    def _reckon(self, joint: _Joint, fitted: Fitted) -> Sliced[None]:
        (seen, books, _, _), posterior, run, cues = joint
        figures, networks = self.figures, fitted.networks
        unseen = army.unseen_army(posterior, seen, run, cues, networks)
        cues = army.economy_cues(posterior, seen, books, run)
        figures.take(seen, run, army.economy_figures(cues, run, networks["economy"]), unseen)
        yield
        figures.chances = odds.chances(posterior, seen, networks["buildings"])
        for kind, chance in figures.chances.items():
            subject, likely = f"likely {kind}", chance >= odds.LIKELY
            if kind.is_building and chance < 1 and (likely or subject in self._noted):
                claim = f"{kind} is {'' if likely else 'un'}likely ({chance:.0%})"
                self._note(subject, likely, claim, "the hypotheses, and where we looked")
        figures.least_producers = least_producers(self.known)
        for maker, (least, because) in figures.least_producers.items():
            if least > 1:
                claim = f"{least} or more of {maker}"
                self._note(f"{maker} count", least, claim, "production", because)
        yield
        workers, worth = figures.workers, army_value(figures.army(0))
        self._note("workers", round(workers.best / 4), f"it has {workers} workers", "its economy")
        claim = f"its army is worth about {worth:.0f}, and may be {army_value(figures.army(1)):.0f}"
        self._note("army", round(worth**0.5 / 4), claim, "what was seen, and what it can afford")

    def _note(
        self, subject: str, state: object, claim: object, rule: str, because: tuple[int, ...] = ()
    ) -> int:
        """Returns the note of a belief, which is made anew if `state` has changed."""
        if subject not in self._noted or self._noted[subject][0] != state:
            because = tuple(dict.fromkeys((*because, self._joint_note)))
            note = self.known.journal.note(Kind.BELIEF, STORE, subject, claim, rule, because)
            self._noted[subject] = state, note
        return self._noted[subject][1]

    def _note_hypotheses(self) -> None:
        shares: dict[str, float] = {}
        because = [self._usual, *(habits.note for habits in self.habits)]
        for joint in self._joints:
            weights = joint.posterior.weights / len(self._joints)
            for name, weight in zip(
                joint.posterior.library.names.tolist(), weights.tolist(), strict=True
            ):
                shares[name] = shares.get(name, 0) + weight
            because += joint.evidence.seen.because
        best = sorted(shares, key=shares.__getitem__, reverse=True)[:_NAMED_HYPOTHESES]
        self.hypotheses = {name: shares[name] for name in best}
        claim = "its game is most like: " + "; ".join(f"{n} ({shares[n]:.0%})" for n in best)
        self._joint_note, state = self._usual, (best[0], because)
        self._joint_note = self._note("hypotheses", state, claim, "weighed", tuple(because))

    def _judge_builds(self, fitted: Fitted) -> None:
        self.builds = builds = {}
        for joint in self._joints:
            chances = odds.build_chances(
                joint.posterior, joint.evidence.seen, fitted.networks["builds"]
            )
            for name, chance in chances.items():
                builds[name] = builds.get(name, 0) + chance / len(self._joints)
        seen = self._joints[0].evidence.seen
        recognised = [p for p, family in FAMILIES.items() if seen.recognised[WEIGHED.index(family)]]
        self.plans = plans_from(builds, recognised)
        claim = PlanClaim(*max(self.plans.items(), key=lambda each: each[1]))
        because = FAMILIES[claim.plan].evidence(self._timings) if claim.plan in FAMILIES else ()
        # Until something is seen, a drift of the usual odds is no news.
        state = claim.plan, round(claim.probability * 4) * bool(self.known.tracker.ever), because
        self.plan_note = self._note("plan", state, claim, "its builds", because or ())
        self.plan = claim.plan

    def _earliest(self, name: str) -> tuple[int, int]:
        return min(max(map(self.arrivals.of, parts)) for parts in THREATS[name])

    def _judge_threats(self, fitted: Fitted) -> None:
        chances = dict.fromkeys(TECH_THREATS, 0.0)
        because: dict[str, tuple[int, ...]] = dict.fromkeys(THREATS, ())
        for (seen, _, _, signs), posterior, _, _ in self._joints:
            cues = threats.threat_cues(posterior, seen, signs)
            baseline, say = threats.threat_baseline(cues)
            guesses = logistic(baseline + say * fitted.networks["threats"](cues))[:, 0].tolist()
            for name, sign, guess in zip(TECH_THREATS, signs, guesses, strict=True):
                chances[name] += (1 if sign.shown else guess) / len(self._joints)
                because[name] += sign.because
        chances["rush"] = self.builds[RUSH.name]
        because["rush"] = RUSH.evidence(self._timings) or ()
        for name, chance in chances.items():
            earliest, arrival = self._earliest(name)
            threat, state = Threat(name, earliest, chance), (round(chance * 5), earliest // 480)
            note = self._note(
                f"{name} threat", state, threat, "its tech", (*because[name], arrival)
            )
            self._threats[name] = threat._replace(note=note)

    def _forecast(self, fitted: Fitted) -> None:
        known, approach = self.known, self._watch.approach()
        now, chances = known.clock.frame, np.zeros(len(attacks.HORIZONS))
        for joint in self._joints:
            seen = joint.evidence.seen._replace(now=now)
            cues = attacks.attack_cues(joint.posterior, seen, approach)
            chances += attacks.chances_of_attack(fitted.networks["attack"](cues)) / len(
                self._joints
            )
        frame = now + int(attacks.frames_to_attack(chances, attacks.READY_BY))
        arrives = now + attacks.frames_to_attack(chances, attacks.SIZED_BY)
        force = self.figures.army(0)
        for joint in self._joints:
            # What is made later than the walk here before it would not be in it.
            leaves = max(arrives - joint.evidence.seen.walk / WALKING_PACE, now)
            made, kinds = joint.posterior.library.made, kinds_of(joint.evidence.seen.race)
            more = joint.posterior.mean(at_frame(made, leaves) - at_frame(made, now))
            for kind, count in zip(kinds.all, (more * kinds.is_army).tolist(), strict=True):
                if count >= 0.25:
                    force[kind] = force.get(kind, 0) + count / len(self._joints)
        by_air = 2 * army_value({k: n for k, n in force.items() if k.flies}) > army_value(force)
        place = attacks.target_of(approach, known.bases.ours, self._watch.front, by_air)
        soon = float(np.interp(MINUTE, attacks.HORIZONS, chances))
        attack = Attack(frame, place, force, soon, approach.calm_for < attacks.CALM // 6)
        state = frame // (MINUTE // 2), place, round(attack.value**0.5 / 4)
        because = tuple(note for _, note in approach.leaders)
        note = self._note("next attack", state, str(attack), "its army and its habits", because)
        self.attack = attack._replace(note=note)

    def _rank_lookouts(self) -> None:
        figures, threat_notes = self.figures, {t.name: t.note for t in self._threats.values()}
        doubts = Doubts(
            self.builds,
            {name: threat.probability for name, threat in self._threats.items()},
            figures.economy,
            self._order(),
            army_value(figures.army(1)) - army_value(figures.army(0)),
            self.whereabouts.guesser.rally(self.start),
        )
        self.lookouts = []
        for each in lookouts(self.known, doubts):
            subject = f"look at {each.base.centre if each.base else each.place}"
            because = tuple(note for name, note in threat_notes.items() if name in each.question)
            state = each.question, round(each.worth**0.5 / 5)
            note = self._note(subject, state, str(each), "stake times doubt", because)
            self.lookouts.append(each._replace(note=note))


def army_value(army: dict[UnitType, float]) -> float:
    """Returns its price in minerals and gas."""
    return sum(value(kind) * count for kind, count in army.items())
