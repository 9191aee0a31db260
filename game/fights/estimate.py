"""Predicts a fight."""

import numpy as np

from ..types import TechType, UnitType
from .matchups import OUT_OF_REACH, matchup_table
from .profiles import profile_of
from .sides import Outcome, Side
from .tuning import TUNING, Tuning

HORIZON = 1440
F = np.float32
LOSS, DT0, DTMAX, GROW = 0.15, 24, 200, 1.5


def estimate_fight(a: Side, b: Side, tuning: Tuning = TUNING) -> Outcome:
    T = tuning
    kinds = []
    index = []
    rows = []
    for side in a, b:
        levels = tuple(side.levels)
        stim = TechType.STIM_PACKS in side.techs
        seen = {}
        first = sum(map(len, kinds))
        for (
            kind,
            x,
            y,
            hp,
            sh,
            w,
            burrowed,
            cloaked,
            height,
            loaded,
            active,
            holds,
        ) in side.fighters:
            index.append(
                first + seen.setdefault((kind, burrowed, loaded, active, holds), len(seen))
            )
            rows += (x, y, hp, sh, w, kind.max_hp + kind.max_shields)
        kinds.append(tuple(profile_of(*key, levels, stim, tuning) for key in seen))
    na, n = len(a.fighters), len(index)
    if not na or na == n:
        return Outcome(float(na > 0), float(n > na), [1.0] * na, [1.0] * (n - na), 0)
    index = np.array(index)
    profiles = kinds[0] + kinds[1]
    x, y, hp, sh, weight, full = np.array(rows, F).reshape(n, -1).T.copy()
    (
        speed,
        radius,
        ground,
        value,
        regen,
        bank,
        credit,
        spread,
        crowd_fire,
        min_range,
        spent,
        s_reach,
        s_strength,
        s_most,
    ) = np.array([p.numbers for p in profiles], F).T.take(index, 1)
    per_hp, per_sh, waste, reach, aversion = (
        matchup_table(*kinds, tuning).take(index, 2).take(index, 1)
    )
    hull = per_hp * hp + waste
    rate = 1 / (hull + per_sh * sh) / weight
    pos = (x - x.mean()) + 1j * (y - y.mean())
    xy = pos.view(F).reshape(n, 2)
    left = np.ones((n, 4), F)
    right = np.ones((4, n), F)
    life = np.ones(n, F)
    base = np.arange(n) * n
    regen = regen / (hp + sh)
    room = (radius[:, None] + radius) * T.elbow_room * ground * ground[:, None]
    np.fill_diagonal(room, 0)
    room = np.maximum(room, 1e-3)
    inv_room = 1 / room
    mobile = (speed > 0) * F(T.push)
    speed = np.maximum(speed, 1e-4)
    over_run = (
        speed
        * np.where(ground > 0, T.ground_overrun, T.air_overrun).astype(F)
        * (spread > T.spread + T.spread_by_range * 40)
    )
    still = speed < 0.01
    S = s_reach.nonzero()[0]
    if len(S):
        s_inv = 1 / (s_reach[S, None] + radius)
        s_rate = rate[S]
        s_strength = s_strength[S]
        s_most = s_most[S]
        glave = np.array([p.kind is UnitType.MUTALISK for p in profiles])[index][S]
        s_bulk = np.where(glave[:, None], 1, radius / 16) * (s_rate > 1e-8) * weight
        s_rate = s_rate * weight
    blind = min_range.nonzero()[0]
    medic = np.array([p.kind is UnitType.MEDIC for p in profiles])[index]
    heals = []
    if medic.any():
        organic = np.array(
            [p.kind.is_organic and not p.kind.flies and not p.kind.is_building for p in profiles]
        )[index]
        for sl in slice(0, na), slice(na, n):
            m = np.zeros(n, F)
            m[sl] = medic[sl] * weight[sl]
            o = np.zeros(n, F)
            o[sl] = organic[sl]
            if m.any():
                heals.append([m, o, 200.0 * m.sum()])
    health = hp + sh
    t = 0
    dt = DT0
    steps = 0
    worth = value * weight * health / full
    shares = np.zeros((2, n), F)
    shares[0, :na] = worth[:na] / worth[:na].sum()
    shares[1, na:] = worth[na:] / worth[na:].sum()
    sa = sb = 1
    started = False
    while t < HORIZON:
        steps += 1
        alive = life > 0
        power = np.minimum(life / T.fading, 1) * weight
        left[:, :2] = xy
        right[:2] = xy.T * -2
        sq = xy[:, 0] ** 2 + xy[:, 1] ** 2
        left[:, 2] = sq + 1
        right[3] = sq + ~alive * F(1e12)
        dist = np.sqrt(np.abs(left @ right))
        score = dist + aversion
        if len(blind):
            score[blind] += (dist[blind] < min_range[blind, None] + 28) * F(OUT_OF_REACH)
        score += np.maximum(dist - reach, 0) * (speed < 0.01)[:, None] * 4
        target = score.argmin(1)
        flat = base + target
        best = score.take(flat)
        d = dist.take(flat)
        armed = (best < OUT_OF_REACH) & alive
        if not armed.any():
            break
        gap0 = d - reach.take(flat)
        gap = np.maximum(gap0 + np.minimum(over_run, np.maximum(gap0 * 4, 0)), 0)
        u = (pos.take(target) - pos) / d
        press = np.maximum(1 - dist * inv_room, 0)
        crowd = press @ power
        v = speed / (1 + T.crowd_slowing * crowd)
        toward = -(u.take(target) * u.conj()).real
        vt = (v * (gap > 0)).take(target) * np.maximum(toward, 0)
        tau = np.maximum(gap / (v + vt), (gap - gap.take(target) * toward.clip(0)) / v)
        soon = float(tau[armed].min())
        if soon > HORIZON * 10:
            break
        step = min(dt + min(soon, 40) * (soon > 4), HORIZON - t)
        tau = np.where(still, step * np.minimum(gap / T.static_slack, 1), np.minimum(tau, step))
        pos += u * np.minimum(v * tau, gap)
        credit = np.minimum(credit + tau * (credit >= 0), np.maximum(bank, credit))
        firing = np.minimum((step - tau) / 4, 1) * armed
        frames = np.maximum(credit * firing + (step - tau) * armed, 0)
        credit = np.where(credit < 0, np.minimum(credit + step - tau, 0), credit * (1 - firing))
        frames = np.where(spent > 0, np.minimum(frames, life / (spent + 1e-9)), frames)
        fire = frames * np.where(spent > 0, weight, power) / (1 + crowd_fire * crowd)
        W = np.maximum((best + spread)[:, None] - score, 0)
        W *= weight
        W /= W.sum(1)[:, None]
        R = W * rate
        if len(S):
            K = np.maximum(1 - dist[target[S]] * s_inv, 0) * s_strength[:, None]
            K[np.arange(len(S)), target[S]] = 0
            total = (K * s_bulk).sum(1)
            K *= (s_most / np.maximum(total, s_most))[:, None]
            R[S] += K * s_rate
        loss = fire @ R
        lasts = np.minimum(life / (loss + 1e-9), 1)
        fire *= T.parting_fire + (1 - T.parting_fire) * lasts
        loss = fire @ R
        over = 1 - np.minimum(life / (loss + 1e-9), 1)
        refund = frames * (W @ over) * T.overkill_refund
        credit += refund * (spent == 0)
        life = life - loss - (frames - refund) * spent
        for h in heals:
            m, o, energy = h
            want = (
                np.minimum((1 - life) * health, 0.78 * step * T.patient) * o * alive * (life > -0.0)
            )
            given = min(
                float(m @ np.minimum(life.clip(0) / T.fading, 1)) * 0.78 * step * T.healing,
                energy,
                float(want @ weight),
            )
            if given > 0:
                h[2] -= given
                life += want / health * (given / float(want @ weight))
        life = np.minimum(np.maximum(life + regen * step * (life > 0), 0), 1)
        P = press * room / dist
        pos += (pos * (P @ power) - P @ (pos * power)) * mobile / (1 + crowd)
        t += step
        qa, qb = (shares @ life).tolist()
        lost = max(sa - qa, sb - qb)
        sa, sb = qa, qb
        if min(sa, sb) <= 0:
            break
        if lost > 0:
            dt = max(6, min(step * LOSS / lost, dt * GROW, DTMAX))
        elif started:
            dt = min(dt * GROW, DTMAX)
        started |= lost > 0
    shielded = (rate * weight * per_sh * sh * (aversion < OUT_OF_REACH)).sum(0) / (
        (aversion < OUT_OF_REACH).sum(0) + 1e-6
    )
    lost = 1 - life
    on_sh = np.minimum(lost / (shielded + 1e-6), 1)
    on_hp = np.maximum(lost - shielded, 0) / (1 - shielded)
    kept = (1 - (on_sh * sh + on_hp * hp) / health) * (life > 0)
    sa, sb = (shares @ kept).tolist()
    kept = kept.tolist()
    return Outcome(sa, sb, kept[:na], kept[na:], int(t))
