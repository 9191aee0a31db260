"""Commands on their way: checked when sent, and carried out after the latency."""

from ..compiler import compiled
from ..core.world import PENDING_ROOM, Command, World, view_of
from ..ids import MAX_COMMANDS, NOBODY
from .execution import carry_out
from .meaning import spell_out
from .permission import names_a_unit, refuse, refuse_outright


@compiled
def _passes(w: World, command: Command, arriving: bool) -> bool:
    """What does not pass is logged."""
    w.found_top = 0
    command.refusal = refuse_outright(w, command, arriving)
    if not command.refusal and not arriving:
        command.target = command.target if names_a_unit(command) else NOBODY
        spell_out(w, command)
    command.refusal = command.refusal or refuse(w, command, arriving)
    if command.refusal and w.logged < len(w.log):
        w.log[w.logged] = command
        w.logged += 1
    return not command.refusal


@compiled
def collect_commands(w: World, seat: int) -> None:
    view = view_of(w, seat)
    for at in range(min(view.unitCommandCount, MAX_COMMANDS)):
        sent, command = view.unitCommands[at], w.pending[w.pending_last % PENDING_ROOM]
        command.type, command.unit, command.target = sent.type, sent.unitIndex, sent.targetIndex
        command.x, command.y, command.extra = sent.x, sent.y, sent.extra
        command.seat, command.frame = seat, w.frame
        w.pending_last += _passes(w, command, False)
    view.unitCommandCount = view.commandCount = view.stringCount = view.shapeCount = 0


@compiled
def deliver_commands(w: World) -> None:
    while w.pending_first < w.pending_last:
        command = w.pending[w.pending_first % PENDING_ROOM]
        if command.frame + w.latency > w.frame:
            return
        w.pending_first += 1
        if _passes(w, command, True):
            carry_out(w, command)
    w.pending_first = w.pending_last = 0
