"""chase-game. The public Python API is `game.api`; every other module is internal."""

__version__ = "2.0.0"
