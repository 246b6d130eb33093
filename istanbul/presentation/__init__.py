"""What a person sees of a game, as data. Front ends only draw it, and know no game."""
