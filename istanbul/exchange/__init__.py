"""Importers and exporters, a file for each format."""
