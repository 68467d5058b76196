"""chase-game. The public Python API is `game.api`; every other module is internal."""

__version__ = "3.0.0"
