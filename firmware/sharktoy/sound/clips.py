"""The name of every clip, and the words of those that are spoken.

After changing a line, run docs/scripts/make_clips.py: it makes the clips that are new or reworded.
"""

from itertools import combinations, product

from sharktoy.attack import COLOURS

PAIRS = {f"{first}-{second}": (first, second) for first, second in product(COLOURS, repeat=2)}
"""The call for each roll of the dice, and the colours in it."""

EFFECTS = (
    "start-up",
    "beep",
    "tick",
    "yes",
    "chomp",
    "fanfare",
    *(f"tone-{colour}" for colour in COLOURS),
)


def _for_each_colour(name: str, words: str) -> dict[str, str]:
    return {name.format(colour): words.format(colour.title()) for colour in COLOURS}


def _who_is_playing(fish: tuple[str, ...]) -> str:
    return f"{', '.join(fish[:-1])} and {fish[-1]} are playing.".capitalize()


_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine")

SPEECH: dict[str, str] = {
    # Before the chase
    **{
        "playing-" + "-".join(fish): _who_is_playing(fish)
        for count in (2, 3, 4)
        for fish in combinations(COLOURS, count)
    },
    "tap-to-start": "Tap to start, hold to change.",
    "get-ready": "Hands away! Here comes the shark!",
    # The chase
    "tap-to-roll": "Tap to roll!",
    **{name: f"{first.title()}, {second}!" for name, (first, second) in PAIRS.items()},
    **_for_each_colour("{}-turn", "Your turn, {}!"),
    **_for_each_colour("look-out-{}", "Look out, {}!"),
    **_for_each_colour("{}-eaten", "The shark got {}!"),
    "paused": "Game paused. Tap to carry on, hold to finish.",
    # The check
    "stop-and-look": "Stop! Let's look at the fish.",
    "two-fish-swimming": "Are two fish still swimming? Tap!",
    **_for_each_colour("was-{}-last", "Was {} the last fish? Tap!"),
    # The result
    **_for_each_colour("{}-wins", "{} is the winner!"),
    "tie": "It's a tie! Let's play again.",
    **{f"tally-{count}": f"That's {word} wins" for count, word in enumerate(_NUMBERS, start=2)},
    "tally-many": "That's lots of wins",
    **_for_each_colour("for-{}", "for {}!"),
    "put-back": "Lift the shark and put everyone back.",
    "game-over": "The game is over.",
    # Faults
    "shark-is-stuck": "The shark is stuck. Ask a grown-up to check the shark and its battery.",
    "toy-hiccup": "Sorry, I lost track of time, so I stopped the shark.",
    "switch-is-off": "Turn on the run switch to play.",
    "cannot-remember": "I can't remember your choices. Please tell a grown-up.",
    # The menu
    **_for_each_colour("is-{}-playing", "Is {} playing? Tap!"),
    "need-two-fish": "We need at least two fish.",
    "change-game": "Do you want a different game? Tap!",
    "mode-classic": "The classic game? Tap!",
    "mode-referee": "The game with a referee? Tap!",
    "mode-little-ones": "The game for little ones? Tap!",
    "mode-dice-only": "Just the dice? Tap!",
    "change-speed": "Do you want a different speed? Tap!",
    "speed-slow": "A slow shark? Tap!",
    "speed-normal": "A normal shark? Tap!",
    "speed-fast": "A fast shark? Tap!",
    "change-volume": "Do you want me louder or quieter? Tap!",
    "volume-quiet": "Shall I talk quietly? Tap!",
    "volume-middle": "Shall I talk normally? Tap!",
    "volume-loud": "Shall I talk loudly? Tap!",
    # Jaws
    "shark-strikes": "The shark attacks! Tap to see it bite.",
    # The self-test
    "press-the-button": "Press the big button, then let go.",
    "can-you-hear": "Can you hear me? Tap!",
    **_for_each_colour("is-{}-lit", "Is only the {} lamp on? Tap!"),
    "switch-off-now": "Turn the run switch off.",
    "switch-on-now": "Now turn the run switch on.",
    "work-the-mouth": "Lift the shark. Press the switch under its nose, then let go.",
    "tap-for-motor": "Put the shark down and take your hands away. Tap to test the motor.",
    "did-it-move": "Did the shark move? Tap!",
    "check-button": "Check the wires to the big button.",
    "check-swapped": "The wires to the button and the mouth are mixed up.",
    "check-speaker": "Check the wires to the speaker.",
    **_for_each_colour("check-{}-lamp", "Check the wires to the {} lamp."),
    "check-switch": "Check the wires to the run switch.",
    "check-mouth": "Check the wires to the mouth switch.",
    "check-motor": "Check the battery and the wires to the motor.",
    "all-is-well": "Everything works!",
    # Calibration
    "press-at-beep": "After each beep, press the button once, then let go.",
    "from-dotted": "Put the shark on the dotted line, and a fish on its mark.",
    "from-solid": "Put the shark on the solid line, and a fish on its mark.",
    "tap-when-covered": "Tap to start. Tap again when the fish is covered.",
    "tap-after-lap": "Take the fish away. Tap to start. Tap again after a full lap.",
    "not-measured": "That did not work, so nothing has changed.",
    "measured": "All done. Thank you!",
}
