"""Experiments: a file of variants and opponents, played on any number of cores, and a report."""

from .running import replay_game, report_results, run_experiment

__all__ = ["replay_game", "report_results", "run_experiment"]
