"""Importers and exporters, a package for each format.

A reader turns a file into a `plays.Reading` and knows nothing of the archive. `importing` then
matches its plays with those that are there, and writes. A writer turns the games of an
`outgoing.Selection` into bytes. A new format is a package here and a row in `formats.FORMATS`.
"""
