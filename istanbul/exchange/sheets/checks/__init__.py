"""Looking over the plays that a proposal gives, for signs that it is wrong.

A check decides nothing. It gives a doubt with its answers, or None, and it never doubts what the
user has said. To catch a new kind of misreading, write a check and list it in `proposal.CHECKS`.
"""
