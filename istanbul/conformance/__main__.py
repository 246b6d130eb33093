import io
import sys

from istanbul.conformance import main

if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="backslashreplace")  # A pipe on Windows is not UTF-8.
sys.exit(main(sys.argv[1:]))
