"""One race: the force law, the launcher and the pymunk world."""
