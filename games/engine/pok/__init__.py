"""Pok: one deal of six cards, played through five stages."""

from games.engine.pok.game import Pok

GAMES = (Pok(),)
