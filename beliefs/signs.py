"""Reads the effects that betray what the enemy has: shots, spells, upgrades, unexplained wounds."""

from math import dist

import numpy as np

from ..game.geometry import Point
from ..game.ids import BulletType as B
from ..game.items import for_sale, item
from ..game.layout import UNIT_DATA, offset_of
from ..game.roles import base_type
from ..game.types import BASICS, UNIT_TYPES, UpgradeType
from ..game.types import TechType as T
from ..game.types import UnitType as U
from .body import Body
from .reports import Sign
from .senses import Senses, column
from .subjects import Clue, Thing

REPEAT_AFTER = 720
"""A sign that goes on is told again after this long, in case its report was lost."""

SHOTS: dict[int, U | T] = {
    B.FRAGMENTATION_GRENADE: U.VULTURE,
    B.ATS_ATA_LASER_BATTERY: U.BATTLECRUISER,
    B.BURST_LASERS: U.WRAITH,
    B.ARCLITE_SHOCK_CANNON_HIT: U.SIEGED_TANK,
    B.HALO_ROCKETS: U.VALKYRIE,
    B.EMP_MISSILE: T.EMP_SHOCKWAVE,
    B.YAMATO_GUN: T.YAMATO_GUN,
    B.OPTICAL_FLARE_GRENADE: T.OPTICAL_FLARE,
    B.ANTI_MATTER_MISSILE: U.SCOUT,
    B.NEUTRON_FLARE: U.CORSAIR,
    B.PSIONIC_STORM: T.PSIONIC_STORM,
    B.SUNKEN_COLONY_TENTACLE: U.SUNKEN_COLONY,
    B.SEEKER_SPORES: U.SPORE_COLONY,
    B.GLAVE_WURM: U.MUTALISK,
    B.SUBTERRANEAN_SPINES: U.LURKER,
    B.ACID_SPORE: U.GUARDIAN,
    B.CORROSIVE_ACID_SHOT: U.DEVOURER,
    B.PLAGUE_CLOUD: T.PLAGUE,
    B.ENSNARE: T.ENSNARE,
}
"""Only shots with one source: a drone's spit, for one, looks like a hydralisk's."""
_ON_OURS = {
    "ensnareTimer": T.ENSNARE,
    "plagueTimer": T.PLAGUE,
    "irradiateTimer": T.IRRADIATE,
    "lockdownTimer": T.LOCKDOWN,
    "maelstromTimer": T.MAELSTROM,
    "stasisTimer": T.STASIS_FIELD,
    "isParasited": T.PARASITE,
    "isBlind": T.OPTICAL_FLARE,
}
_ON_THEIRS = {"stimTimer": T.STIM_PACKS, "defenseMatrixTimer": T.DEFENSIVE_MATRIX}
_ON_OURS_AT = np.array([offset_of(field, UNIT_DATA) for field in _ON_OURS])
_ON_THEIRS_AT = np.array([offset_of(field, UNIT_DATA) for field in _ON_THEIRS])
_CLOUDS = {U.DARK_SWARM: T.DARK_SWARM, U.DISRUPTION_WEB: T.DISRUPTION_WEB}
_SHOWS_A_SPELL = {*_CLOUDS, *(kind for kind in UNIT_TYPES if kind.is_critter)}
CASTERS = {
    tech: kind
    for kind in UNIT_TYPES
    if not kind.is_hero and for_sale(kind)
    for tech in kind.abilities
    if tech.energy or tech is T.SPIDER_MINES
}
_TYPE, _X, _Y = column("type"), column("positionX"), column("positionY")
_CARGO, _GAS = column("carryResourceType"), 1
_LONGEST_SHOT = 72
"""Frames from a shot or a spell to the last of its damage."""
_HURTS_ITS_OWN_SIDE = (U.SIEGED_TANK, U.SPIDER_MINE, U.INFESTED_TERRAN, U.SCIENCE_VESSEL, U.GHOST)
_CLOAKED_SHOTS = (
    B.MELEE, B.SUBTERRANEAN_SPINES, B.BURST_LASERS, B.GEMINI_MISSILES, B.C_10_CANISTER_RIFLE_HIT,
)  # fmt: skip
_STRIKING_DISTANCE = 16 * 32
_SUNKEN_SHRINKS = U.CREEP_COLONY.max_hp - U.SUNKEN_COLONY.max_hp
"""The hit points that a sunken colony loses as it is finished, which no event announces."""


class SignReader:
    def __init__(self, senses: Senses) -> None:
        self._senses = senses
        frame = senses.frame
        self._levels = frame.players["upgradeLevel"][senses.foe]
        self._levels_told = b""
        self._shot_types, self._shots_exist = frame.bullets["type"], frame.bullets["exists"]
        self._told: dict[str, int] = {}
        self._ever_owned: set[U] = set()
        self._departures: list[tuple[int, Point]] = []
        self._found: list[tuple[int, Sign]] = []

    def read(self) -> list[tuple[int, Sign]]:
        """(witness, sign) for each new sign."""
        senses = self._senses
        if self._found:
            self._found = []
        for body in senses.born:
            self._ever_owned.add(body.kind)
        if senses.vanished:
            recent = [each for each in self._departures if each[0] > senses.now - _LONGEST_SHOT]
            self._departures = recent + [(last.frame, last.position) for last in senses.vanished]
        if senses.hurt and self._is_news(Clue.UNSEEN_ATTACKER):
            self._read_wounds()
        phase = senses.now % 24
        if phase % 6 == 1:
            self._read_shots()
        if senses.enemies and (senses.appeared or phase == 4):
            self._read_upgrades()
        if phase == 16:
            self._read_our_units()
            self._read_neutrals()
            self._read_nuke_dots()
        elif phase == 22 and senses.enemies:
            self._read_their_units()
        return self._found

    def _is_news(self, shows: Thing) -> bool:
        return self._senses.now - self._told.get(str(shows), -REPEAT_AFTER) >= REPEAT_AFTER

    def _tell(self, shows: Thing, words: str, x: int, y: int) -> None:
        if self._is_news(shows):
            self._told[str(shows)] = self._senses.now
            sign = Sign(shows, words, (int(x), int(y)))
            self._found.append((self._senses.look.nearest_own(x, y), sign))

    def _could_be_ours(self, source: U | T) -> bool:
        kind = CASTERS.get(source) if isinstance(source, T) else source
        return kind is not None and base_type(kind) in self._ever_owned

    def _read_shots(self) -> None:
        kinds = self._shot_types[self._shots_exist].tolist()
        for kind in dict.fromkeys(kinds):
            source = SHOTS.get(kind)
            if source is not None and self._is_news(source) and not self._could_be_ours(source):
                shots = self._senses.frame.bullets
                shot = shots[(self._shots_exist & (self._shot_types == kind)).argmax()]
                what = f"a hit by {B(kind)}".removesuffix(" hit")
                self._tell(source, what, *shot[["positionX", "positionY"]].item())

    def _read_upgrades(self) -> None:
        senses = self._senses
        levels = self._levels.tobytes()
        if levels == self._levels_told and senses.now % REPEAT_AFTER != 4:
            return
        self._levels_told = levels
        for at in self._levels.nonzero()[0].tolist():
            upgrade, level = UpgradeType(at), int(self._levels[at])
            if for_sale(upgrade, level) and self._is_news(bought := item(upgrade, level)):
                for kind, x, y in senses.enemy_rows[:, [_TYPE, _X, _Y]].tolist():
                    if upgrade in UNIT_TYPES[kind].upgrades:
                        self._tell(bought, f"a {UNIT_TYPES[kind]} with {bought}", x, y)

    def _read_our_units(self) -> None:
        rows = self._senses.own_rows
        marks = rows.view(np.uint8).take(_ON_OURS_AT, axis=1)
        if np.count_nonzero(marks):
            for marked, spell in zip(marks.T, _ON_OURS.values(), strict=True):
                if marked.any() and not self._could_be_ours(spell):
                    kind, x, y = rows[marked.argmax(), [_TYPE, _X, _Y]].tolist()
                    self._tell(spell, f"{spell} on our {UNIT_TYPES[kind]}", x, y)

    def _read_their_units(self) -> None:
        rows = self._senses.enemy_rows
        marks = rows.view(np.uint8).take(_ON_THEIRS_AT, axis=1)
        if np.count_nonzero(marks):
            for marked, spell in zip(marks.T, _ON_THEIRS.values(), strict=True):
                if marked.any() and not self._could_be_ours(spell):
                    kind, x, y = rows[marked.argmax(), [_TYPE, _X, _Y]].tolist()
                    self._tell(spell, f"a {UNIT_TYPES[kind]} with {spell}", x, y)
        carriers = rows[:, _CARGO] == _GAS
        if np.count_nonzero(carriers):
            kind, x, y = rows[carriers.argmax(), [_TYPE, _X, _Y]].tolist()
            worker = UNIT_TYPES[kind]
            if worker.is_worker:
                self._tell(BASICS[worker.race].refinery, f"a {worker} carrying gas", x, y)

    def _read_neutrals(self) -> None:
        """Clouds belong to nobody, and a parasite may ride a critter."""
        senses = self._senses
        for id, kind in senses.neutrals.items():
            if kind in _SHOWS_A_SPELL:
                spell = _CLOUDS.get(kind, T.PARASITE)
                shown = kind in _CLOUDS or senses.frame.units["isParasited"][id]
                if shown and not self._could_be_ours(spell):
                    self._tell(spell, str(spell), *senses.table[id, _X : _Y + 1].tolist())

    def _read_nuke_dots(self) -> None:
        if U.NUCLEAR_SILO not in self._ever_owned:
            for x, y in self._senses.nuke_dots():
                self._tell(U.NUCLEAR_MISSILE, "a nuke's red dot", x, y)

    def _read_wounds(self) -> None:
        senses = self._senses
        if senses.now % 3 and senses.enemies:
            return
        in_contact = senses.look.in_contact
        for id, loss in senses.hurt.items():
            body = senses.own[id]
            if id not in in_contact and loss > 4 and not self._explained(body):
                self._tell(Clue.UNSEEN_ATTACKER, f"a wound to our {body}", *body.position)

    def _explained(self, body: Body) -> bool:
        """Losses of 4 or less, to fire, plague or irradiation, never come here."""
        senses = self._senses
        shrunk = senses.hurt[body.id] >= _SUNKEN_SHRINKS - 1 or body.hp == 1
        if body.stim_frames or body.under_storm or (shrunk and body.kind is U.SUNKEN_COLONY):
            return True
        x, y = body.position
        shots = senses.frame.bullets[self._shots_exist][["type", "positionX", "positionY"]].tolist()
        if any(kind not in _CLOAKED_SHOTS and dist((a, b), (x, y)) < 96 for kind, a, b in shots):
            return True
        places = [at for frame, at in self._departures if frame > senses.now - _LONGEST_SHOT]
        places += senses.enemy_rows[:, _X : _Y + 1].tolist()
        places += [own.position for own in senses.own.values() if own.kind in _HURTS_ITS_OWN_SIDE]
        return any(max(abs(x - a), abs(y - b)) < _STRIKING_DISTANCE for a, b in places)
