"""Every command of talk, in the order in which they are offered."""

from rushlight.engine.commands import Command
from rushlight.game.talk.address import Greet
from rushlight.game.talk.asking import Ask
from rushlight.game.talk.dealing import Enlist, Trade
from rushlight.game.talk.pickpocketing import Pickpocket
from rushlight.game.talk.prisoners import Dispose
from rushlight.game.talk.swaying import Betray, Sway

TALK: tuple[type[Command], ...] = (Greet, Sway, Ask, Trade, Enlist, Dispose, Pickpocket, Betray)
