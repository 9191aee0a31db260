"""Truth maintenance: what follows from the evidence by the rules, and nothing else.

The facts are a function of the premises that stand. When one falls, they are worked out again, so
whatever rested on it falls too.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..game.clock import clock
from ..traces.journal import STORE, Journal, Kind
from .subjects import Thing, subject_of


@dataclass(frozen=True)
class InferenceRule:
    """If all of `when` have existed, and none of `unless`, then so has `then`."""

    name: str
    when: tuple[Thing, ...]
    then: Thing
    unless: tuple[Thing, ...] = ()
    """Exceptions are looked for among the facts that rules without exceptions give."""
    lead: int = 0
    """The least frames from the start of `then` to the start of the last of `when`."""
    certain: bool = True
    """A rule with exceptions is never certain."""


class Fact(NamedTuple):
    subject: str
    by_frame: int
    """It had been started by this frame."""
    certain: bool
    inferred: bool
    """It has never been seen."""
    note: int = 0

    def __str__(self) -> str:
        how = "suspected" if not self.certain else "inferred" if self.inferred else "seen"
        return f"{self.subject}, {how}" + (f", by {clock(self.by_frame)}" if self.by_frame else "")


class Premise(NamedTuple):
    by_frame: int
    rule: str
    because: tuple[int, ...]
    seen: bool = False
    certain: bool = True


class _Rule(NamedTuple):
    name: str
    when: tuple[str, ...]
    then: str
    unless: tuple[str, ...]
    lead: int
    certain: bool


class _Proof(NamedTuple):
    doubtful: bool
    by_frame: int
    rule: str
    because: tuple[int, ...]
    parents: tuple[str, ...]
    rests_on: frozenset[str]
    unless: tuple[str, ...] = ()


class Facts:
    def __init__(self, journal: Journal, rules: Iterable[InferenceRule]) -> None:
        self.known: dict[str, Fact] = {}
        self.version = 0
        """Goes up whenever the facts are worked out again."""
        self.on_change: Callable[[Fact | None, Fact | None], None] = lambda before, now: None
        self._journal = journal
        self._premises: dict[str, dict[tuple[Hashable, bool], Premise]] = {}
        self._rules: defaultdict[str, list[_Rule]] = defaultdict(list)
        self._best: dict[str, tuple[bool, int]] = {}
        self._proofs: dict[str, _Proof] = {}
        self._noted: dict[str, tuple[int, ...]] = {}
        self._causes: dict[int, None] = {}
        self.stale = False
        for rule in rules:
            self.add_rule(rule)

    def add_rule(self, rule: InferenceRule) -> None:
        when, unless = tuple(map(subject_of, rule.when)), tuple(map(subject_of, rule.unless))
        if not when:
            raise ValueError(f"rule {rule.name!r} needs a condition")
        certain = rule.certain and not unless
        plain = _Rule(rule.name, when, subject_of(rule.then), unless, rule.lead, certain)
        for subject in when:
            self._rules[subject].append(plain)
        self.stale = True

    def get(self, thing: Thing) -> Fact | None:
        return self.known.get(subject_of(thing))

    def assume(self, thing: Thing, source: Hashable, premise: Premise) -> None:
        """`source` is what `withdraw` takes. Each source keeps its best premise on a subject."""
        subject = subject_of(thing)
        premises = self._premises.setdefault(subject, {})
        key, rank = (source, premise.seen), _rank(premise)
        if key in premises and _rank(premises[key]) <= rank:
            return
        best = self._best.get(subject)
        first_sight = premise.seen and (subject not in self.known or self.known[subject].inferred)
        self.stale |= best is None or rank < best or first_sight
        premises[key] = premise

    def replace(self, thing: Thing, source: Hashable, premise: Premise) -> None:
        """Like `assume`, but the source's premise may also get worse."""
        before = self._premises.get(subject_of(thing), {}).get((source, premise.seen))
        if before and _rank(before) < _rank(premise):
            self.withdraw(source)
        self.assume(thing, source, premise)

    def withdraw(self, source: Hashable, because: tuple[int, ...] = ()) -> None:
        for subject, premises in list(self._premises.items()):
            if [premises.pop(key) for key in ((source, False), (source, True)) if key in premises]:
                self.stale = True
                self._causes.update(dict.fromkeys(because))
                if not premises:
                    del self._premises[subject]

    def settle(self) -> bool:
        """Brings the facts up to date with the premises. Returns whether there was a need."""
        if not self.stale:
            return False
        self.stale = False
        self.version += 1
        proofs: dict[str, _Proof] = {}
        for subject, premises in self._premises.items():
            best = min(premises.values(), key=_rank)
            proofs[subject] = _Proof(*_rank(best), best.rule, best.because, (), frozenset())
        self._best = {subject: proof[:2] for subject, proof in proofs.items()}
        self._close(proofs, None)
        self._close(proofs, frozenset(proofs))
        done: set[str] = set()
        for subject in proofs:
            self._believe(subject, proofs, done)
        for subject in [subject for subject in self.known if subject not in proofs]:
            self._retract(subject, proofs)
        self._causes.clear()
        self._proofs = proofs
        return True

    def _close(self, proofs: dict[str, _Proof], exceptions: frozenset[str] | None) -> None:
        """With `exceptions` None, rules that have exceptions wait."""
        second = exceptions is not None
        todo = deque(
            subject
            for subject in proofs
            if not second or any(rule.unless for rule in self._rules.get(subject, ()))
        )
        while todo:
            for rule in self._rules.get(todo.popleft(), ()):
                if rule.unless and (exceptions is None or not exceptions.isdisjoint(rule.unless)):
                    continue
                doubtful, latest = not rule.certain, 0
                for subject in rule.when:
                    if not (parent := proofs.get(subject)):
                        break
                    doubtful, latest = doubtful or parent.doubtful, max(latest, parent.by_frame)
                else:
                    rank = doubtful, max(latest - rule.lead, 0)
                    rival = proofs.get(rule.then)
                    if rival is None or rank < rival[:2]:
                        rests_on = frozenset(rule.when).union(
                            *[proofs[subject].rests_on for subject in rule.when]
                        )
                        if rule.then not in rests_on:
                            proofs[rule.then] = _Proof(
                                *rank, rule.name, (), rule.when, rests_on, rule.unless
                            )
                            todo.append(rule.then)

    def _believe(self, subject: str, proofs: dict[str, _Proof], done: set[str]) -> None:
        if subject in done:
            return
        done.add(subject)
        proof = proofs[subject]
        for parent in proof.parents:
            self._believe(parent, proofs, done)
        parents = [self.known[parent].note for parent in proof.parents if parent in self.known]
        because, rule = proof.because + tuple(parents), proof.rule
        seen = next((each for each in self._premises.get(subject, {}).values() if each.seen), None)
        if seen and seen.because != proof.because and proof.parents:
            because, rule = seen.because + because, f"{seen.rule}, and {rule}"
        fact = Fact(subject, proof.by_frame, not proof.doubtful, seen is None)
        before = self.known.get(subject)
        if before and before[:4] == fact[:4] and self._noted[subject] == because:
            return
        note = self._journal.note(Kind.BELIEF, STORE, subject, fact, rule, because)
        self.known[subject], self._noted[subject] = fact._replace(note=note), because
        self.on_change(before, self.known[subject])

    def _retract(self, subject: str, proofs: dict[str, _Proof]) -> None:
        """Its parents fall first, so that each retraction can name the one that caused it."""
        before = self.known.pop(subject, None)
        if before is None:
            return
        proof, causes = self._proofs[subject], []
        for parent in proof.parents:
            if parent not in proofs:
                self._retract(parent, proofs)
                causes += self._noted[parent]
        exceptions = [self.known[each].note for each in proof.unless if each in proofs]
        rule = "explained otherwise" if exceptions else "its evidence fell"
        because = (*(causes + exceptions or self._causes), before.note)
        claim = f"no longer {subject}"
        note = self._journal.note(Kind.RETRACTION, STORE, subject, claim, rule, because)
        self._noted[subject] = (note,)
        self.on_change(before, None)


def _rank(premise: Premise) -> tuple[bool, int]:
    return not premise.certain, max(premise.by_frame, 0)
