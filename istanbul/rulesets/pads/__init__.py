"""Pads: a title's scoring as a TOML file, which `docs/writing-pads.md` describes.

`parsing` and `compiling` turn the text into a `Pad`, and `ruleset` makes a ruleset of that.
"""
