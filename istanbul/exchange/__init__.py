"""Importers and exporters, a package for each format.

A reader turns a file into a `plays.Reading` and knows nothing of the archive. `importer` then
matches its plays with those that are there, and writes. To add one: write `recognises(text)` and
`read(text, hints)` as `bgg/reading.py` does, list them in `detect._READERS`, and rank its kind in
`matching._RICHNESS` if it holds more of a play than a spreadsheet does.
"""
