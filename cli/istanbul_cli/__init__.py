"""The command line."""

import sys

_report = sys.excepthook
# Ctrl+C can come while the program is still being imported, before `main` can catch it.
sys.excepthook = lambda kind, *rest: None if kind is KeyboardInterrupt else _report(kind, *rest)
