"""mesa's DataCollector and batch_run, on matches."""

import pandas as pd
from mesa import DataCollector, batch_run

from broodmind import Match

if __name__ == "__main__":
    match = Match(opponent="miner", frames=200)
    match.datacollector = collector = DataCollector(
        model_reporters={"minerals": lambda match: match.player.ledger.banked_minerals},
        agent_reporters={"name": "name", "job": lambda agent: str(agent.job)},
    )
    match.play()
    print(collector.get_model_vars_dataframe().tail(1))
    print(collector.get_agent_vars_dataframe().loc[200])

    runs = batch_run(
        Match,
        {"hierarchy": ["default", "flat"], "opponent": "miner", "frames": 300},
        max_steps=400,
        display_progress=False,
    )
    print(pd.DataFrame(runs)[["hierarchy", "frame", "supply", "messages", "result"]])
