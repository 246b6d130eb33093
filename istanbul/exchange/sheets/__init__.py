"""Spreadsheets of plays, as CSV or xlsx."""
