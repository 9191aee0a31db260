import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from broodmind.cli.trace_options import page_folder, trace_folder
from broodmind.game.types import UnitType as U
from broodmind.traces import Trace, always, eventually, never, within
from broodmind.traces.journal import STORE, Kind
from broodmind.traces.library import new_trace_path
from broodmind.traces.roles import fate_of
from support import story as s
from support.story import Story


def kinds_along(answer):
    """Down the first cause of each step."""
    return [answer["kind"], *(kinds_along(answer["because"][0]) if answer["because"] else [])]


def test_a_belief_leads_to_its_witness_and_route(cli, path):
    lines = cli("why", path, "factory", "--frame", "2:10").out.splitlines()
    assert "factory, inferred" in lines[0] and "because vulture" in lines[1]
    assert lines[-1].split()[0] == "2:05"
    assert lines[-1].endswith("seen by overlord 900, reported through scouting > captain")


@pytest.mark.parametrize("name", ["Factory", "fact", "Terran_Factory", " FACTORY "])
def test_names_are_taken_as_people_type_them(cli, path, name):
    answer = cli("why", path, name, "--frame", 3050, "--json").json
    assert (answer["frame"], answer["subject"]) == (s.MEETING, "factory")


@pytest.mark.parametrize("unit", [["901"], ["#901"], ["zergling", "901"], ["Zergling_901"]])
def test_a_command_leads_through_goal_order_and_decision_to_a_sighting(cli, path, unit):
    answer = cli("why", path, *unit, "--json").json
    assert answer["rule"] == "charge" and "attack move (2000, 1000)" in answer["claim"]
    assert kinds_along(answer) == ["command", "goal", "mail", "decision", "belief", "sighting"]


def test_what_is_not_believed_says_when_that_changed(cli, path):
    answer = cli("why", path, "factory", "--frame", 100, "--json").json
    assert answer["claim"] == "factory was not believed; that changed at 2:05 (frame 3000)"
    assert answer["because"] == [] and answer["later"]["frame"] == s.MEETING
    assert "never changed" in cli("why", path, "starport").out


def test_an_enemy_unit_is_explained_as_of_the_frame(trace):
    frames = s.MEETING, s.SLIPS_AWAY, s.CLASH - 1, s.CLASH
    statuses = [trace.why(s.VULTURE, frame).note.detail.status for frame in frames]
    assert statuses == ["visible", "remembered", "visible", "dead"]


@pytest.mark.parametrize(
    ("rule", "frame", "fate"),
    [
        ("charge", 100, "did not fire: its guard has_orders did not hold"),
        ("charge", s.END, "fired"),
        ("rest", s.END, "did not fire: the earlier rule charge fired first"),
        ("run home", s.END, "its module escape was skipped, as the guard is_dying did not hold"),
    ],
)
def test_a_rule_says_what_stopped_it(cli, path, rule, frame, fate):
    answer = cli("why", path, s.LING, "--rule", rule, "--frame", frame, "--json").json
    assert answer["claim"].endswith(fate)


def test_rules_managers_plans_and_notes_are_subjects(trace):
    early = trace.why("call_the_charge", 100)
    assert "knows_of_tanks did not hold" in early.claim and early.later.frame >= s.RETURNS
    assert trace.why("captain").note.kind is Kind.MAIL
    assert trace.why("9 pool").note == trace.why("opening").note
    assert trace.why(f"note {trace.why('battle').note.id}").note.claim == "fight, at +0.5"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["facotry"], "did you mean factory"),
        (["4242"], "no unit with the id 4242"),
        (["factory", "--frame", "9:00"], "the trace ends at 2:46"),
        (["factory", "--frame", "soon"], "neither a frame number nor a game time"),
        (["901", "--rule", "chrage"], "did you mean charge"),
        (["factory", "--enemy"], "only one player"),
        ([""], "unknown subject"),
    ],
)
def test_a_wrong_question_gets_a_message(cli, path, arguments, message):
    run = cli("why", path, *arguments)
    assert run.code == 2 and message in run.err


def test_retractions_ungrounded_beliefs_and_errors_are_reported(tmp_path):
    story = Story(tmp_path).trace_to(tmp_path / "odd.trace")
    note = story.player.journal.note
    prior = note(Kind.PRIOR, STORE, "hunch", "a hunch", "habit")
    held = note(Kind.BELIEF, STORE, "proxy", "a proxy", "guess", (prior,))
    baseless = note(Kind.BELIEF, STORE, "ghosts", "ghosts")
    half = note(Kind.BELIEF, STORE, "nukes", "nukes", "guess", (prior, baseless))
    ruleless = note(Kind.COMMAND, "ant", "ant", "stop")
    for _ in range(49):
        story.step()
    note(Kind.RETRACTION, STORE, "proxy", "no longer proxy", "its evidence fell", (held,))
    note(Kind.ERROR, "captain", "KeyError", "Traceback\nKeyError: 3\n")
    trace = Trace(story.play(100))
    assert [each.id for each in trace.ungrounded()] == [baseless, half, ruleless]
    assert trace.why("proxy").claim == "proxy was not believed, since 0:02 (frame 48)"
    assert trace.believes("proxy").values.nonzero()[0].tolist() == list(range(48))
    assert [error.words for error in trace.summary().errors] == ["captain: KeyError: 3"]


def test_a_mind_is_what_the_agent_held(told, trace, cli):
    for agent in told.player.organisation.units.values():
        mind = trace.mind(agent.unit_id)
        assert [goal.claim for goal in mind.goals] == list(map(str, agent.goals))
        remembered = {int(held.claim.split("#")[1].split()[0]) for held in mind.beliefs}
        assert remembered == set(agent.beliefs.memory)
    before = cli("trace", "mind", trace.path, "zergling", 904, "--at", "0:10", "--json").json
    assert (before["alive"], before["parent"], before["goals"]) == (True, "captain", [])
    assert before["rules"][-1] == {"rule": "rest", "verdict": "fired"}
    assert not trace.mind(904, s.CLASH).alive
    assert "factory, inferred" in cli("trace", "mind", trace.path, "store").out


def test_a_mind_has_orders_to_its_group_and_follows_a_morph(trace, cli):
    assert "to zergling 901 and 3 more: charge" in str(trace.mind(904, s.CLASH - 1))
    assert "it had become hydralisk 902" in str(trace.mind("zergling 902"))
    assert trace.mind(902).alive


def test_a_unit_remembers_an_enemy_where_it_last_saw_it(trace):
    def vulture(frame):
        (held,) = (each for each in trace.mind(s.LING, frame).beliefs if "vulture" in each.claim)
        return held

    assert vulture(s.SHOT - 1).claim.endswith("(2000, 1000)")
    late = vulture(s.END)
    assert late.claim.endswith("(2040, 1000)") and s.SHOT <= late.frame < s.CLASH


@pytest.mark.parametrize(
    ("question", "frame", "answer"),
    [
        ("workers", 3500, "the enemy was believed to have"),
        ("Army Supply", 3590, "because 1 vulture, 1 siege tank visible, which is 4 supply"),
        ("their army", 3700, "1 vulture seen to die"),
        ("our army", 100, "we had an army of 2 supply"),
        ("zergling", 3700, "we had 2 zergling"),
        ("my workers", 100, "we had no drone"),
        ("enemy zergling", 100, "zergling was not believed"),
        ("lost", s.END, "the game was lost at 2:46"),
        ("why did we win?", s.END, "so it was not won"),
        ("not charge", 100, "its guard knows_of_tanks did not hold"),
        ("why didn't we charge", 100, "we had 7 minerals"),
        ("not charge", s.END, "a rule to charge did fire"),
        ("no lair", 100, "we had no lair, and no rule in force names it"),
        ("battle", s.END, "because 4 zerglings make a margin of +0.5"),
    ],
)
def test_questions_in_ordinary_words(cli, path, question, frame, answer):
    assert answer in cli("why", path, question, "--frame", frame).out


def test_a_running_game_is_read_up_to_its_last_frame(tmp_path):
    story = Story(tmp_path).trace_to(tmp_path / "running.trace")
    while not story.player.store.has_existed(U.FACTORY):
        story.step()
    trace = Trace(story.tracer.path)
    assert trace.why("factory", story.frame.number).note.frame == s.MEETING == trace.frames
    assert "where the unfinished game's trace ends" in trace.why("starport").claim
    story.tracer.close()


def test_the_summary_has_the_battle_the_supply_block_and_the_surprise(cli, path):
    summary = cli("trace", path, "--json").json
    (battle,) = summary["battles"]
    expected = {"frame": s.CLASH, "ours": 100, "theirs": 325, "lost": 50, "killed": 75}
    assert battle.items() >= (expected | {"predicted": 0.5, "margin": -0.27}).items()
    (block,) = summary["supply_blocks"]
    assert block["supply"] == 9 and block["end"] - block["frame"] == len(s.BLOCKED)
    assert "vulture #950" in summary["surprises"][0]["words"]
    assert summary["frame_ms"]["max"] == 50
    assert "+0.50 fight" in cli("trace", path).out


def test_mistakes_are_judged_by_the_truth(cli, path):
    found = cli("trace", "mistakes", path, "--json").json
    spans = {(m["kind"], m["subject"]): (m["frame"], m["end"]) for m in found["mistakes"]}
    assert found["judged_by"] == "truth"
    assert spans["unknown", "factory"] == (s.FACTORY_BUILT, s.MEETING)
    assert spans["phantom", "#951"][0] == s.TANK_DIES
    assert spans["misplaced", "#950"] == (3120, s.RETURNS)
    weights = [mistake["weight"] for mistake in found["mistakes"]]
    assert weights == sorted(weights, reverse=True)


def test_without_the_truth_mistakes_are_hindsight(cli, tmp_path):
    path = Story(tmp_path).trace_to(tmp_path / "ladder.trace", with_truth=False).play(s.CLASH)
    table = Trace(path).mistakes()
    assert set(table.judged_by) == {"hindsight"}
    found = set(zip(table.kind, table.subject, strict=True))
    assert found >= {("unknown", "factory"), ("misplaced", "#950")}
    assert cli("trace", "mistakes", path).out.startswith("In hindsight")


def test_belief_changes_can_be_filtered(cli, path, trace):
    found = cli("trace", "beliefs", path, "vulture", "--since", s.SLIPS_AWAY, "--json").json
    statuses = [each["detail"]["status"] for each in found["beliefs"]]
    assert statuses[0] == "remembered" and statuses[-1] == "dead"
    assert trace.beliefs(agent=s.OVERLORD, subject="enemies").frame.min() == s.MEETING
    assert set(trace.beliefs(text="MACHINE shop").subject) >= {"machine shop"}
    lines = cli("trace", "notes", path, "--kind", "command", "--rule", "rest").out.splitlines()
    assert len(lines) == 4 and all("stop" in line for line in lines)


def test_estimates_stand_beside_the_truth(trace):
    mined = trace.estimates().query("name == 'mined'")
    assert len(mined) and (mined.truth == mined.frame // 24 * 12).all()


def test_two_traces_first_differ_where_their_games_do(cli, path, tmp_path):
    late = Story(tmp_path, returns=s.RETURNS + 9).trace_to(tmp_path / "late.trace").play(s.CLASH)
    found = cli("trace", "diff", path, late, "--json").json
    assert (found["frame"], found["what"]) == (s.RETURNS, "decisions")
    assert "captain decided on the battle" in found["first"]["claim"]
    assert cli("trace", "diff", path, path, "--json").json["same"]
    short = Story(tmp_path).trace_to(tmp_path / "short.trace").play(300)
    assert Trace(path).first_difference(Trace(short))[:2] == (300, "lengths")


def test_the_data_folder_is_listed_and_last_is_its_newest(cli, path):
    assert "no trace in" in cli("why", "last", "factory").err
    trace_folder().mkdir(parents=True)
    (trace_folder() / "broken.trace").write_text("?")
    shutil.copy(path, copy := new_trace_path(trace_folder(), "../Fighting Spirit", "zerg"))
    assert copy.parent == trace_folder() and copy.stem.endswith("-fighting-spirit-zerg")
    broken, listed = cli("trace", "--json").json["traces"]
    assert "not a Broodmind trace" in broken["error"] and listed["result"] == "loss"
    assert cli("why", "last", "factory").out == cli("why", copy.stem, "factory").out != ""
    with closing(sqlite3.connect(copy)) as db, db:
        db.execute("UPDATE header SET value = ? WHERE key = 'opponent'", ("\x1b[2J[red]",))
    assert "against ?[2J[red] " in cli("trace").out


def test_the_data_folder_is_measured_and_cleared(cli, path, tmp_path):
    for folder in (trace_folder(), page_folder()):
        folder.mkdir(parents=True)
    for at, name in enumerate(("old", "new")):
        os.utime(shutil.copy(path, trace_folder() / f"{name}.trace"), (at, at))
    (page_folder() / "old.html").write_text("page")
    (mine := trace_folder() / "notes.txt").write_text("mine")
    listed = cli("trace", "--json").json
    assert (listed["bytes"], listed["page_bytes"]) == (2 * path.stat().st_size, 4)
    assert "broodmind trace clear" in cli("trace").out
    assert cli("trace", "clear", "--keep", 1, "--json").json["bytes"] == path.stat().st_size + 4
    assert {each.name for each in trace_folder().iterdir()} == {"new.trace", mine.name}
    running = Story(tmp_path).trace_to(trace_folder() / "running.trace")
    running.step(), running.tracer.flush()
    assert cli("trace", "clear", "--json").json["traces"] == 1 and running.tracer.path.exists()
    running.tracer.close()


def test_assertions_over_time_pass_when_they_should(trace):
    assert eventually(trace.believes("factory", "inferred"), until="2:05") == s.MEETING
    never(trace.believes("factory"), until=s.MEETING - 1)
    always(trace.enemy_has("factory") | ~trace.believes("factory"))
    always(trace.has("overlord") & (trace.series("minerals") <= 400), since=24)
    within(24, trace.believes("tank"), trace.noted("command", rule="charge"))
    within(0, trace.sees("vulture"), trace.believes(s.VULTURE, "visible"))
    assert not trace.believes(s.VULTURE).at(s.CLASH)


@pytest.mark.parametrize(
    ("check", "message"),
    [
        (lambda t: eventually(t.believes("factory"), until=100), r"first held at 2:05"),
        (lambda t: never(t.sees("vulture")), r"held on \d+ frames, from 2:05"),
        (lambda t: always(t.series("minerals") < 100, since=24), "from 0:42"),
        (lambda t: within(240, t.enemy_has("factory"), t.believes("factory")), "at 0:50"),
        (lambda t: within(240, t.sees("marine"), t.believes("barracks")), "never held"),
        (lambda t: never(t.sees("vulture"), since="10:00"), "has no frames"),
    ],
)
def test_assertions_over_time_fail_saying_when(trace, check, message):
    with pytest.raises(AssertionError, match=message):
        check(trace)


def test_a_question_that_nothing_can_match_says_so(cli, path):
    backwards = cli("trace", "notes", path, "--since", "2:00", "--until", "1:00")
    assert backwards.code == 2 and "later than" in backwards.err
    assert cli("trace", "notes", path, "--text", "banana").out == "No notes match.\n"
    assert "has no note 0" in cli("why", path, "note", 0).err


def test_a_line_stopped_by_its_exception_says_so():
    line = "expand unless in danger"
    assert fate_of(line, {}, [(line, "in danger")]) == "did not fire: its exception in danger held"


def test_only_a_change_of_the_enemys_plan_is_a_surprise(tmp_path):
    story = Story(tmp_path).trace_to(tmp_path / "plans.trace")
    for plan in ("air (60%)", "drop (27%)", "air (90%)", "cloak (50%)"):
        story.player.journal.note(Kind.BELIEF, "store", "plan", f"it plays {plan}", "its builds")
    surprises = [each.words for each in Trace(story.play(0)).summary().surprises]
    assert surprises == ["it plays cloak (50%)"]
