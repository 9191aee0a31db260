"""Fits every model of the belief store to a set of games."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from ...beliefs.estimates import army, attacks, economy, odds, threats
from ...beliefs.estimates.fitted import Fitted
from ...beliefs.estimates.hypotheses import LATE, Posterior, at_frame, misfits_of, weigh
from ...beliefs.estimates.library import NOT_AT_ALL, Library, kinds_of
from ...beliefs.estimates.network import Floats
from ...beliefs.estimates.observations import CERTAIN
from ...beliefs.estimates.whereabouts import shares_of
from ...game.clock import MINUTE
from ...game.errors import InputError
from ...game.ids import PLAYABLE_RACES
from ...game.items import item
from ...game.slices import at_once
from ...game.types import Race
from .libraries import MOST_RECORDED, hypothesis, library_of
from .samples import USUAL_TRUST, Game, Moment
from .training import chance_loss, correcting, quantile_loss, train
from .whereabouts import fit_whereabouts

SIZES = {
    "economy": (0, 10), "units": (8, 0.1), "army": (0, 0.05), "buildings": (0, 0.1),
    "builds": (0, 0.03), "threats": (0, 0.2), "attack": (0, 0.2),
}  # fmt: skip
"""For each network, its hidden units, and its weight decay times the number of games."""
_MOST_MOMENTS = 4000
_TRUST_PULL = 0.01
_BUILDS_UNTIL = 8 * MINUTE


class Case(NamedTuple):
    """One moment, with the hypotheses that it may be explained by."""

    game: Game
    moment: Moment
    library: Library
    prior: Floats
    misfits: Floats
    weight: float


def fit(games: Sequence[Game]) -> Fitted:
    """The models are fitted with each game, and often its opponent, struck from the hypotheses."""
    libraries, members = {}, {}
    for race in PLAYABLE_RACES:
        members[race] = [g for g in games if g.course.race is race and g.hypothesis][
            -MOST_RECORDED:
        ]
        libraries[race] = library_of(
            race, [(g.voice, g.hypothesis) for g in members[race] if g.hypothesis]
        )
    cases = list(_cases(games, libraries, members))
    trust = _fit_trust(cases)
    rows: defaultdict[str, list[tuple[Floats, Floats, Floats]]] = defaultdict(list)
    for case in cases:
        now = case.moment.evidence.seen.now
        for name, cues, truths, weights in lessons(
            case, weigh(case.library, case.prior, case.misfits, trust, now)
        ):
            if len(cues):
                rows[name].append((cues, truths, case.weight * weights))
    networks = fit_whereabouts(games)
    for name in SIZES:
        if not rows[name]:
            raise InputError(
                f"these games show nothing to fit the {name} model to; add longer ones"
            )
        cues, truths, weights = map(np.concatenate, zip(*rows[name], strict=True))
        if levels := _QUANTILES.get(name):
            loss = quantile_loss(truths, levels, weights)
        else:
            loss = chance_loss(truths, weights)
        if name == "threats":
            loss = correcting(loss, *threats.threat_baseline(cues))
        networks[name] = train(
            cues, truths.shape[1], loss, SIZES[name][0], SIZES[name][1] / len(games)
        )
    return Fitted(libraries, trust, networks)


_QUANTILES = {
    "economy": army.ECONOMY_QUANTILES * 3,
    "units": army.UNIT_QUANTILES,
    "army": army.ARMY_QUANTILES,
}


def _cases(
    games: Sequence[Game], libraries: dict[Race, Library], members: dict[Race, list[Game]]
) -> Iterator[Case]:
    played = Counter(game.voice for game in games)
    stride = 1 + sum(len(game.moments) for game in games) // _MOST_MOMENTS
    for number, game in enumerate(games):
        library, others = libraries[game.course.race], members[game.course.race]
        priors = []
        for struck in ([g is game for g in others], [g.opponent == game.opponent for g in others]):
            prior = library.prior.copy()
            prior[len(prior) - len(others) :][np.array(struck, bool)] = 0
            priors.append(prior / prior.sum())
        for at, moment in enumerate(game.moments[number % stride :: stride]):
            seen, books, approach, _ = moment.evidence
            misfits = misfits_of(library, seen, books, approach.first_attack)
            yield Case(
                game, moment, library, priors[at % 3 > 0], misfits, played[game.voice] ** -0.5
            )


def _fit_trust(cases: Sequence[Case]) -> Floats:
    """Returns the misfits' weights under which the hypotheses nearest the truth weigh most."""
    groups, truths = [], {}
    for race in PLAYABLE_RACES:
        if mine := [case for case in cases[::2] if case.game.course.race is race]:
            likeness = []
            for case in mine:
                if (key := id(case.game)) not in truths:
                    truths[key] = hypothesis(case.game.course, case.moment.evidence.seen.walk)
                likeness.append(_likeness(case, truths[key]))
            late = np.array([min(case.moment.evidence.seen.now / LATE, 1) for case in mine])
            with np.errstate(divide="ignore"):  # A hypothesis that is struck out has no weight.
                log_priors = np.log([case.prior for case in mine])
            groups.append(
                (
                    np.array([case.misfits for case in mine]),
                    np.column_stack([1 - late, late]).astype(np.float32),
                    log_priors.astype(np.float32),
                    np.array(likeness, np.float32),
                    np.array([case.weight for case in mine], np.float32),
                )
            )
    total = sum(group[-1].sum() for group in groups)

    def surprise(flat: Floats) -> tuple[float, Floats]:
        trust = flat.reshape(USUAL_TRUST.shape)
        loss, slope = (
            _TRUST_PULL * ((trust - USUAL_TRUST) ** 2).sum(),
            2 * _TRUST_PULL * (trust - USUAL_TRUST),
        )
        for misfits, phases, log_priors, likeness, weights in groups:
            costs = ((phases @ trust).astype(np.float32)[:, None] @ misfits)[:, 0]
            shares = shares_of(log_priors - costs)
            near = (shares * likeness).sum(axis=1, keepdims=True)
            loss -= weights @ np.log(near[:, 0], dtype=float) / total
            pull = (misfits @ (shares * (likeness / near - 1))[..., None])[..., 0]
            slope = slope + (phases * weights[:, None]).T @ pull / total
        return float(loss), slope.ravel()

    bounds = [(0, 6)] * USUAL_TRUST.size
    best = minimize(surprise, USUAL_TRUST.ravel(), jac=True, bounds=bounds, options={"maxiter": 40})
    return best.x.reshape(USUAL_TRUST.shape)


def _likeness(case: Case, truth: Library) -> Floats:
    """Returns how like the true game each hypothesis is, by a minute from now, from 0 to 1."""
    library, kinds = case.library, kinds_of(case.game.course.race)
    frame = min(case.moment.evidence.seen.now + MINUTE, case.game.course.length)
    made, truly = (at_frame(each.made, frame) * kinds.values for each in (library, truth))
    apart = abs(made - truly) @ (~kinds.is_building) / (0.5 * truly.sum() + 100)
    started = (library.starts[:, :, 0] < frame) != (truth.starts[:, :, 0] < frame)
    workers = np.log((at_frame(library.workers, frame) + 2) / (at_frame(truth.workers, frame) + 2))
    attack = np.minimum(library.attack, frame + MINUTE) - np.minimum(
        truth.attack, frame + MINUTE
    ).astype(int)
    gap = (
        3 * apart
        + 0.3 * started.sum(axis=1)
        + 6 * abs(workers)
        + np.minimum(abs(attack) / 720, 1.5)
    )
    gap += 0.5 * (library.builds != truth.builds).sum(axis=1) * (frame < _BUILDS_UNTIL)
    return np.exp(gap.min() - gap).clip(1e-6)


def lessons(case: Case, posterior: Posterior) -> Iterator[tuple[str, Floats, Floats, Floats]]:
    """Yields, for each network, rows of cues, the true outputs, and how much each counts."""
    (seen, books, approach, signs), alive, figures = case.moment
    course, kinds, now, one = case.game.course, kinds_of(seen.race), seen.now, np.ones(1)
    run = at_once(economy.run(books, posterior))
    figures = (figures - army.certain(run)).clip(0)
    ratios = np.log((figures + army.ECONOMY_OFFSETS) / (army.modelled(run) + army.ECONOMY_OFFSETS))
    cues = army.economy_cues(posterior, seen, books, run)
    yield "economy", cues[None], ratios.repeat(len(army.ECONOMY_QUANTILES))[None], one

    army_cues, unseen = army.army_cues(posterior, seen, books, run), alive - seen.tallies.alive
    worth = np.sqrt(max(unseen @ kinds.army_values, 0) / army.VALUE_UNIT)
    baseline, say = army.army_baseline(army_cues)
    yield "army", army_cues[None], (worth - baseline)[None] / say, say * one
    cues = army.unit_cues(posterior, seen, run, army_cues)
    rows = kinds.is_unit & ((cues[:, :6].sum(axis=1) > 0.1) | (alive > 0) | (now % 1440 == 0))
    roots = np.sqrt(unseen.clip(0))[rows, None].repeat(len(army.UNIT_QUANTILES), axis=1)
    yield "units", cues[rows], roots, np.ones(len(roots))

    rows = (seen.known != CERTAIN) & (posterior.library.starts[:, :, 0].min(axis=0) <= 1.3 * now)
    rows[kinds.depot] = False
    started = np.array([bool(d := course.starts(item(k))) and d[0].frame <= now for k in kinds.all])
    yield (
        "buildings",
        odds.kind_cues(posterior, seen)[rows],
        started[rows, None],
        np.ones((rows.sum(), 1)),
    )

    if now < _BUILDS_UNTIL or now % (4 * MINUTE) == 0:
        played = case.game.builds[odds.open_to(seen.race), None]
        yield "builds", odds.build_cues(posterior, seen), played, np.ones(played.shape)
    if now + threats.UNDER_WAY <= course.length:
        rows = np.array([not sign.shown for sign in signs])
        has = np.array([[course.has_threat(name, now)] for name in threats.TECH_THREATS])
        yield (
            "threats",
            threats.threat_cues(posterior, seen, signs)[rows],
            has[rows],
            np.ones((rows.sum(), 1)),
        )

    wait = (course.next_attack(now) or 2 * NOT_AT_ALL + now) - now
    comes = wait <= attacks.HORIZONS
    # An interval counts if the attack had not come before it, and the game did not end in it.
    at_risk = (wait > np.append(0, attacks.HORIZONS[:-1])) & (
        comes | (now + attacks.HORIZONS <= course.length)
    )
    cues = attacks.attack_cues(posterior, seen, approach)
    yield "attack", cues[at_risk], comes[at_risk, None].astype(float), np.ones((at_risk.sum(), 1))
