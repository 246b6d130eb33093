"""A game night, a month or a year, to send to the group. Each claim is a row of a query."""
