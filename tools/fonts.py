"""Cut Streamlit's fonts down to what the lab's pages use, into assets/fonts: python -m tools.fonts

Run it after naming a new icon, or moving to a new Streamlit. Whole, the four fonts weigh 1.1 MB.
"""

import io
import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

from dtlab.paths import ASSETS, SITE
from dtlab.web.frontend import FONTS, STREAMLIT

LATIN = {*range(0x20, 0x7F), *range(0xA0, 0x100)}
_ICON = re.compile(r":material/(\w+):")


@dataclass(frozen=True)
class TextFont:
    """One of Streamlit's. `only_weight` spares the other weights, where the theme asks for just one."""

    original: str
    name: str
    family: str
    style: str = "normal"
    only_weight: int | None = None


TEXT_FONTS = (
    TextFont("SourceSansVF-Upright", "lab-sans", "Source Sans"),
    TextFont("SourceSansVF-Italic", "lab-sans-italic", "Source Sans", style="italic"),
    TextFont("SourceSerifVariable-Roman", "lab-serif", "Source Serif", only_weight=600),
)


def original(name: str) -> Path:
    return next(STREAMLIT.glob(f"static/media/{name}.*.woff2"))


def _our_sources() -> list[str]:
    patterns = (
        "dtlab/**/*.py",
        "dtcore/**/*.py",
        "pages/*.py",
        "assets/text/**/*.md",
        "assets/stage/**/*.js",
    )
    return [path.read_text("utf-8") for pattern in patterns for path in SITE.glob(pattern)]


def icons_in(font: TTFont) -> dict[str, str]:
    """The glyph for each icon's name. An icon is the ligature of that name's letters."""
    letter = {glyph: chr(code).lower() for code, glyph in font.getBestCmap().items() if code < 0x80}
    lookups = font["GSUB"].table.LookupList.Lookup
    tables = [getattr(table, "ExtSubTable", table) for lookup in lookups for table in lookup.SubTable]
    return {
        "".join(letter[glyph] for glyph in (first, *ligature.Component)): ligature.LigGlyph
        for table in tables
        for first, ligatures in table.ligatures.items()
        for ligature in ligatures
    }


def icons_used(known: Iterable[str]) -> set[str]:
    """Those that we or Streamlit's own widgets name. Where we put a name together, any string may be one."""
    ours = _our_sources()
    theirs = [path.read_text("utf-8") for path in STREAMLIT.glob("static/js/*.js")]
    named = {name for text in ours + theirs for name in _ICON.findall(text)}
    strings = {word for text in ours if ":material/{" in text for word in re.findall(r'"(\w+)"', text)}
    return (named | strings) & set(known)


def _cut(font: TTFont, name: str, options: subset.Options, **kept: object) -> None:
    cutter = subset.Subsetter(options)
    cutter.populate(**kept)
    cutter.subset(font)
    # The licence of the Source fonts keeps their name for unchanged copies.
    for record in font["name"].names:
        if record.nameID in {1, 3, 4, 6}:
            record.string = name
    font.recalcTimestamp = False
    font.save(FONTS / f"{name}.woff2")


def cut_icons() -> str:
    font = TTFont(original("MaterialSymbols-Rounded"))
    glyphs = icons_in(font)
    kept = [glyphs[name] for name in icons_used(glyphs)]
    # Without the closure, keeping the letters does not keep every icon that they spell.
    _cut(font, "lab-icons", subset.Options(layout_closure=False), glyphs=kept, unicodes=range(0x20, 0x7F))
    return _face("Material Symbols Rounded", "lab-icons.woff2", "font-display: block")


def cut_text(spec: TextFont, characters: set[int]) -> str:
    """Two faces: our characters, and Streamlit's whole font, which is fetched only for one of the others."""
    font = TTFont(original(spec.original))
    everything = set(font.getBestCmap())
    if spec.only_weight:
        pinned = io.BytesIO()
        instantiateVariableFont(font, {"wght": spec.only_weight}).save(pinned)
        font = TTFont(pinned)
    options = subset.Options(name_IDs=[0, 1, 2, 3, 4, 5, 6, 13, 14])
    options.layout_features += ["tnum", "pnum", "lnum"]
    _cut(font, spec.name, options, unicodes=everything & characters)
    look = ("font-weight: 100 900", f"font-style: {spec.style}")
    whole = f"../../static/media/{original(spec.original).name}"
    return _face(spec.family, whole, *look, _range(everything - characters)) + _face(
        spec.family, f"{spec.name}.woff2", *look, _range(everything & characters)
    )


def _range(codes: set[int]) -> str:
    runs = itertools.groupby(enumerate(sorted(codes)), key=lambda pair: pair[1] - pair[0])
    spans = [[code for _place, code in run] for _gap, run in runs]
    return "unicode-range: " + ",".join(f"U+{span[0]:X}-{span[-1]:X}" for span in spans)


def _face(family: str, url: str, *descriptors: str) -> str:
    lines = "".join(f"  {line};\n" for line in (f'font-family: "{family}"', f"src: url({url})", *descriptors))
    return f"@font-face {{\n{lines}}}\n"


def main() -> None:
    translations = [path.read_text("utf-8") for path in ASSETS.glob("locale/**/*.*")]
    characters = LATIN | set(map(ord, "".join(_our_sources() + translations)))
    faces = [cut_icons(), *(cut_text(spec, characters) for spec in TEXT_FONTS)]
    (FONTS / "fonts.css").write_text("/* Written by python -m tools.fonts */\n" + "".join(faces), "utf-8")
    for path in sorted(FONTS.glob("*.woff2")):
        print(f"{path.name}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
