"""What every game runs on: the protocol, the referee, notation and the registry."""
