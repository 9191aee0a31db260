"""What every agent is: goals, a mailbox and ordered rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, TypeVar

from mesa.agent import Agent as MesaAgent

from ...beliefs.enemy_unit import EnemyUnit
from ...beliefs.sighting import Sighting
from ...game.commands import Command
from ...game.geometry import Point
from ...traces.drawings import DRAWING_LASTS, Shape
from ...traces.journal import NO_UNIT, STORE, Kind, Thought
from ...traces.phrases import Calculation
from .conversations import Bid, CallForBids, Hearsay, News, Request, award
from .goals import Done, Failed, Goal
from .mail import Link, Message, Mood
from .rules import Rule, Verdicts

if TYPE_CHECKING:
    from ...beliefs.store import BeliefStore
    from .manager import Manager
    from .roles import Role
    from .world import World

T = TypeVar("T")
Recipients: TypeAlias = "Agent | str | Iterable[Agent]"
"""One agent, a channel's name, or several agents."""


class Agent(MesaAgent):
    """Sleeps until mail, a percept or its timer wakes it, and then takes one `step`."""

    model: World  # pyright: ignore[reportIncompatibleVariableOverride]

    rules: ClassVar[tuple[Rule, ...]] = ()
    all_rules_fire: ClassVar[bool] = False
    """A unit does one thing at a time, so its first rule to fire ends the step."""
    channels: ClassVar[tuple[str, ...]] = ()
    """It gets the mail sent to these."""
    period: int = 24
    """Frames between steps, when nothing wakes it sooner."""
    silence_limit: int = 72
    """Frames of silence on its link after which each end takes the other for lost."""
    unit_id = NO_UNIT
    position: Point
    status: Any
    """What its parent last heard of its state."""

    def __init__(self, model: World, name: str, role: Role) -> None:
        super().__init__(model)
        self.name, self.role = name, role
        self.parent: Manager | None = None
        self.link: Link = role.link
        """To its parent, as the hierarchy gives it."""
        self.is_cut = False
        self.alive = True
        self.heard_at: int | None = None
        """When its parent last heard it. None while the link is perfect."""
        self.heard_parent_at: int | None = None
        self.tenure = 0
        """Counts its hand-overs, so that an order from before the last one can be dropped."""
        self.last_order: Message | None = None
        """Its parent's copy of the order behind `assigned`."""
        self.ordered_at = 0
        self.obeyed = 0
        """The note of the last order that it opened."""
        self.outcome: Message | None = None
        """The news of how that order ended."""
        self.mailbox: list[Message] = []
        self.goals: dict[Goal, int] = {}
        """Each with the journal note of its adoption."""
        self.job: Goal | None = None
        """The goal that it was last ordered to pursue, as long as it holds it."""
        self.assigned: Goal | None = None
        """Its parent's record of that order, which runs ahead of `job` on a slow link."""
        self._client: Agent | None = None
        """Who awarded it its job, if that was by a call for bids."""
        self._requests: dict[int, Request] = {}
        self._received: Sequence[Message] = ()
        self._states: dict[object, Any] = {}
        self.program = role.program
        self.firing = ""
        self.wakes_at = self.stepped_at = -1
        self.last_verdicts: dict[str, tuple[str, str]] = {}
        self._reasons: tuple[int, ...] = ()
        self._verdicts: Verdicts = []
        self.rules_due: dict[str, int] = {}
        vars(self).update(role.params)

    def setup(self) -> None:
        """Set the agent's own state. Runs at birth, and again to restart it after an error."""

    def perceive(self) -> None:
        """Update beliefs from the senses, before the rules run."""

    def hear(self, message: Message) -> None:
        """Update beliefs from a message that informs or asks."""

    def step(self) -> None:
        self._reasons = ()
        self.firing = "mail"
        self._received = ()
        if self.mailbox:
            self._received = received = []
            while self.mailbox:
                received.append(self.mailbox.pop(0))
                self._open_mail(received[-1])
        self.perceive()
        if self._requests:
            self._close_requests()
        if self.goals:
            for goal in tuple(self.goals):
                if goal.achieved(self):
                    self._end_goal(goal, "achieved", Done(goal))
        self._reasons = ()
        verdicts: Verdicts = []
        self.program.fire(self, verdicts)
        if verdicts != self._verdicts:
            self._verdicts = verdicts
            self.note(Kind.THOUGHT, "rules", Thought(tuple(verdicts)))

    def _open_mail(self, message: Message) -> None:
        self._reasons = (message.note,)
        content = message.content
        if message.mood is Mood.ORDER and isinstance(content, Goal):
            if message.note > self.obeyed:
                self.obeyed, self.outcome = message.note, None
                if content != self.job:
                    for replaced in filter(None, (self.job, content)):
                        self.goals.pop(replaced, None)  # A trace's reader knows this of orders.
                    self.job = content
                    self.adopt(content)
                self._client = message.sender if message.answers else None
        elif message.mood is Mood.REPLY:
            if request := self._requests.get(message.answers):
                request.replies[message.sender] = content
                request.notes.append(message.note)
        elif type(content) is CallForBids:
            self.reply(message, Bid(self.bid(content.task)))
        else:
            if type(content) is Hearsay:
                self._believe(content, message)
            self.hear(message)

    def received(self, kind: type) -> list[Message]:
        """Returns this step's mail whose content is of that type, for a rule to act on."""
        return [message for message in self._received if isinstance(message.content, kind)]

    def state(self, kind: Callable[[Any], T]) -> T:
        """Returns its one `kind(self)`, in which rules that any class may have keep their state."""
        if kind not in self._states:
            self._states[kind] = kind(self)
        return self._states[kind]

    # Goals

    def adopt(self, goal: Goal) -> None:
        if goal not in self.goals:
            self.goals[goal] = self.note(Kind.GOAL, goal, "adopted")

    def take_up(self, job: Goal | None) -> None:
        """Make a goal its job, in place of the last."""
        if job != self.job:
            self.forget_job()
            if job:
                self.adopt(job)
                self.job = job

    def give_up(self, goal: Goal, reason: str) -> None:
        self._end_goal(goal, "dropped", Failed(goal, reason))

    def forget_job(self) -> None:
        """Drop the job without telling the parent."""
        if job := self.job:
            self.job = self._client = None
            self.forget_goal(job)

    def forget_goal(self, goal: Goal) -> None:
        if adopted := self.goals.pop(goal, 0):
            journal = self.model.journal
            journal.note(Kind.GOAL, self.name, goal, "dropped", "", (adopted,), self.unit_id)

    def _end_goal(self, goal: Goal, how: str, news: Done | Failed) -> None:
        self._reasons = (self.note(Kind.GOAL, goal, how, self.goals.pop(goal)),)
        if goal == self.job:
            self.job = None
            if self._client and self._client is not self.parent:
                self.inform(self._client, news)
            self._client = None
            if self.parent:
                self.outcome = self._post_mail(Mood.INFORM, self.parent.name, (self.parent,), news)

    # Mail

    def inform(self, to: Recipients, fact: object) -> None:
        """Tell an agent, several, or all that listen on a channel."""
        self._post_mail(Mood.INFORM, *self._addressed(to), fact)

    def ask(self, to: Recipients, question: object) -> None:
        self._post_mail(Mood.ASK, *self._addressed(to), question)

    def _addressed(self, to: Recipients) -> tuple[str, Sequence[Agent]]:
        """Returns how a trace names the recipients, and who they are."""
        if isinstance(to, str):
            return to, self.model.organisation.listeners(to)
        agents = (to,) if isinstance(to, Agent) else tuple(to)
        first = agents[0].name if agents else "nobody"
        return f"{first} and {len(agents) - 1} more" if agents[1:] else first, agents

    def _post_mail(
        self,
        mood: Mood,
        address: str,
        to: Iterable[Agent],
        content: object,
        answers: int = 0,
        deadline: int | None = None,
    ) -> Message:
        note = self.note(Kind.MAIL, address, content, rule=f"{mood} by {self.firing}")
        message = Message(mood, self, content, note, answers, deadline)
        for recipient in to:
            self.model.post.send(message, recipient)
        return message

    # Protocols

    def request(
        self,
        to: Recipients,
        question: object,
        within: int = 24,
        then: Callable[[Request], object] | None = None,
    ) -> Request:
        """Ask, and gather the replies that come within so many frames.

        When the request closes, this agent steps, and calls `then` with it before its rules.
        """
        address, agents = self._addressed(to)
        asked = tuple(agent for agent in agents if agent is not self)
        request = Request(question, asked, self.now + within, then)
        message = self._post_mail(Mood.ASK, address, asked, question, 0, request.deadline)
        self._requests[message.note] = request
        self.wake_in(within if asked else 1)
        return request

    def reply(self, message: Message, answer: object) -> None:
        """Answer a request or, as plain mail, any other message."""
        self.because(message.note, *(n for n in self._reasons if n != message.note))
        mood = Mood.INFORM if message.deadline is None else Mood.REPLY
        self._post_mail(
            mood, *self._addressed(message.sender), answer, message.note, message.deadline
        )

    def call_for_bids(
        self,
        to: Recipients,
        task: Goal,
        within: int = 24,
        winners: int = 1,
        then: Callable[[Request], object] | None = None,
    ) -> Request:
        """Run a contract net: the cheapest bidders get the task, and say how it ends."""
        return self.request(to, CallForBids(task), within, partial(award, self, winners, then))

    def commission(self, agents: Sequence[Agent], task: Goal, decision: int) -> None:
        """Give any agents a job, and have them say how it ends. `decision` is the note of why."""
        order = self._post_mail(Mood.ORDER, *self._addressed(agents), task, decision)
        for agent in [agent for agent in agents if agent.parent is self]:
            agent.assigned, agent.last_order, agent.ordered_at = task, order, self.now

    def bid(self, task: Goal) -> float | None:
        """Override it to return what a task would cost this agent. None declines."""
        return None

    def pass_on(self, to: Recipients, beliefs: Iterable[Sighting | EnemyUnit | News]) -> None:
        """Tell others of enemies or reports. They believe what is news, with its evidence."""
        known = list(beliefs)
        news = tuple(each for each in known if isinstance(each, News))
        sightings = [each for each in known if isinstance(each, Sighting)]
        units = [each for each in known if isinstance(each, EnemyUnit)]
        address, agents = self._addressed(to)
        if known and agents:
            self.because(
                *dict.fromkeys([*map(self._evidence, sightings), *(u.note for u in units)])
            )
            hearsay = Hearsay((*sightings, *(unit.last for unit in units)), news)
            self._post_mail(Mood.INFORM, address, agents, hearsay)

    def _evidence(self, seen: Sighting) -> int:
        """Returns the note of its belief in that enemy, or 0."""
        return 0

    def _believe(self, hearsay: Hearsay, message: Message) -> None:
        """Take in what another has passed on."""

    def _close_requests(self) -> None:
        for note, request in list(self._requests.items()):
            if self.now < request.deadline and request.missing:
                self.wake_in(request.deadline - self.now)
                continue
            del self._requests[note]
            request.close(self, note)

    # Silence and failure

    @property
    def superior(self) -> Manager | None:
        """The manager at the other end of its link. A convention is at the end of none."""
        parent = self.parent
        return None if parent and parent.node.role.convention else parent

    @property
    def silent(self) -> bool:
        """Whether its parent has heard nothing from it for `silence_limit` frames."""
        return self.heard_at is not None and self._is_overdue(self.heard_at)

    @property
    def cut_off(self) -> bool:
        """Whether it has heard nothing from its parent for `silence_limit` frames."""
        return self.heard_parent_at is not None and self._is_overdue(self.heard_parent_at)

    def _is_overdue(self, heard_at: int) -> bool:
        return self.model.now - heard_at > self.silence_limit + self.link.delay

    def remove(self) -> None:
        """Crash: it stops at once, and the others find out by its silence."""
        self.model.faults.crash(self)

    # Acting and explaining

    def intend(self, command: Command) -> None:
        raise TypeError(f"{self.name} has no body to command; order one of its units instead")

    def because(self, *notes: int) -> None:
        """Name the beliefs that whatever this step does next rests on."""
        self._reasons = tuple(filter(None, notes))

    def decide(self, subject: str, claim: object, *notes: int) -> int:
        """Note a choice worth explaining. What the step does next rests on it."""
        self.because(*notes)
        self._reasons = (note := self.note(Kind.DECISION, subject, claim),)
        return note

    def calculation(self, template: str, *values: object) -> int:
        """Note the arithmetic behind a decision, as for `str.format`. Give the note to `decide`."""
        claim = Calculation(template, values)
        return self.model.journal.note(Kind.CALCULATION, self.name, "", claim, self.firing)

    @property
    def watched(self) -> bool:
        """Whether a trace or the overlay takes drawings. Play must not depend on it."""
        return self.model.journal.pad is not None

    def draw(self, layer: str, *shapes: Shape, frames: int = DRAWING_LASTS) -> None:
        """Show shapes on the map for so many frames, in place of its last on that layer."""
        if pad := self.model.journal.pad:
            pad.drawings[self.name, layer] = self.model.now + frames, shapes

    def plot(self, name: str, value: float) -> None:
        """Add a point to its chart of that name."""
        if pad := self.model.journal.pad:
            pad.plots[self.name, name] = value

    def note(self, kind: Kind, subject: object, claim: object, *also: int, rule: str = "") -> int:
        journal = self.model.journal
        if not journal.keep:
            return journal.note(kind, "", subject, claim)
        because = self._reasons + also
        if self.job and kind is not Kind.GOAL:
            because += (self.goals[self.job],)
        rule = rule or self.firing
        return journal.note(kind, self.name, subject, claim, rule, because, self.unit_id)

    # Time and place

    @property
    def now(self) -> int:
        return self.model.now

    @property
    def store(self) -> BeliefStore:
        """The shared beliefs, if the hierarchy lets this agent read them."""
        if not self.role.reads_store:
            raise PermissionError(f"the hierarchy does not let {self.name} read the {STORE}")
        return self.model.store

    def wake_in(self, frames: int) -> None:
        """Step again within so many frames."""
        model = self.model
        model.clock.wake(self, model.now + frames)

    def hurry(self, rule_name: str) -> None:
        """Let a rule with `every` run again on the next step."""
        self.rules_due.pop(rule_name, None)

    def __repr__(self) -> str:
        return self.name
