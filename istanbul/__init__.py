"""An event-sourced log for tabletop games."""
