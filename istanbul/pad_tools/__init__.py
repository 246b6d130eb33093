"""For whoever writes a pad: starting one, trying it, and giving a game the mended one."""
