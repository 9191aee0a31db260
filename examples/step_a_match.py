"""Step a match until the bot first sees an enemy, and look inside it."""

from broodmind import Match, Worker

with Match(race="protoss", opponent="rush", seed=1) as match:
    store = match.player.store
    match.run_until(lambda: store.visible, frames=6000)

    print(f"Frame {match.frame}")
    for enemy in store.visible.values():
        print(f"It sees a {enemy.kind} at {enemy.position}")

    workers = match.agents.select(agent_type=Worker)
    for job, count in workers.groupby(lambda worker: type(worker.job).__name__).count().items():
        print(f"{count} workers: {job}")
