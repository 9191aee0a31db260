"""The inputs and outputs of `broodmind plan`."""
