"""Colours by name. A scene says `var(--dt-ink)`, and the player picks the light or the dark value."""

# Name: (light, dark). The first seven class colours follow Okabe and Ito's colour-blind-safe set.
COLORS = {
    "ink": ("#1f2733", "#e9edf3"),
    "muted": ("#5a6575", "#a3adbd"),
    "line": ("#b4bdca", "#586377"),
    "grid": ("#e6e9ef", "#2b3240"),
    "card": ("#ffffff", "#1b212c"),
    "panel": ("#f8f9fb", "#141922"),
    "accent": ("#5746d9", "#a99cff"),
    "good": ("#0b7a55", "#4fd1a1"),
    "warning": ("#c2410c", "#ff9466"),
    "class-0": ("#0072b2", "#4aa8e8"),
    "class-1": ("#e08e00", "#f2ae30"),
    "class-2": ("#009e73", "#2cc79b"),
    "class-3": ("#cc6aa0", "#e592c0"),
    "class-4": ("#d55e00", "#ff7f45"),
    "class-5": ("#46aee6", "#a5dcfa"),
    "class-6": ("#a89b00", "#f0e442"),
    "class-7": ("#7b52ab", "#b794e6"),
    "class-8": ("#8c613c", "#c49a74"),
    "class-9": ("#5f6b7a", "#aab4c2"),
}


N_CLASS_COLORS = 10


def color(name: str) -> str:
    """A named colour, for any panel and any Plotly figure on the stage."""
    if name not in COLORS:
        raise KeyError(name)
    return f"var(--dt-{name})"


def class_color(place: int) -> str:
    return color(f"class-{place % N_CLASS_COLORS}")


def on_paper(stage_color: str) -> str:
    """The light value of a colour, for pictures that leave the stage."""
    name = stage_color.removeprefix("var(--dt-").removesuffix(")")
    return COLORS[name][0] if name in COLORS else stage_color


def theme_css() -> str:
    light, dark = (";".join(f"--dt-{name}:{pair[side]}" for name, pair in COLORS.items()) for side in (0, 1))
    return f'.dt-stage{{{light}}}\n.dt-stage[data-theme="dark"]{{{dark}}}\n'


INK, MUTED, LINE, GRID, CARD = (color(name) for name in ("ink", "muted", "line", "grid", "card"))
ACCENT, GOOD, WARNING = (color(name) for name in ("accent", "good", "warning"))
