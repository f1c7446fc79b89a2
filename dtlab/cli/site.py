"""Write the story and the short course as static files, which work from any web host and from disk."""

import argparse
from pathlib import Path
from urllib.parse import urlsplit

from streamlit import config, logger

from dtlab.cli.output import show_progress, tell
from dtlab.course.format import short_course
from dtlab.course.site.build import build_site
from dtlab.course.site.folder import check_folder, write_folder
from dtlab.text.translate import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="OUT", help="a new or empty folder, or an earlier site")
    parser.add_argument(
        "--download",
        type=_web_address,
        metavar="URL",
        help="where readers can get the lab itself; default: they are told to ask you",
    )


def run(arguments: argparse.Namespace) -> None:
    check_folder(arguments.out)
    # Streamlit would warn, at each page, that it has no server.
    config.set_option("logger.level", "error")
    logger.set_log_level("error")
    site = build_site(short_course, download=arguments.download, progress=show_progress)
    write_folder(arguments.out, site.files)
    done = _("The site is written. Open {page}, or publish its whole folder.")
    tell([*site.notes, done.format(page=arguments.out / "index.html")])


def _web_address(text: str) -> str:
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.hostname:
        raise argparse.ArgumentTypeError("give a whole address, such as https://example.org/lab.zip")
    return text
