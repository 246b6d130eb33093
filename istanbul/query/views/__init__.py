"""The statistics that hold for every game, as SQL views."""
