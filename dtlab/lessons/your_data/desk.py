"""What a visitor has open on this page. A request that fails never costs them the tree that they had."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import streamlit as st

from dtcore.evaluation.second_file import ScoredTable
from dtcore.export.saved import load_model
from dtcore.learners.saved import SavedModel
from dtcore.notes import InputError, Note
from dtcore.tables import ReadOptions, Table
from dtlab.lessons.your_data.work import Request, Source, Work, grow, read
from dtlab.shell.data.own import set_my_data
from dtlab.shell.data.samples import load_sample
from dtlab.shell.settings import Custom
from dtlab.shell.store import TAB, store
from dtlab.text.translate import current_language, use_language

SAMPLE = "penguins"
OPEN_TAB = Custom(TAB, default="tree", read=str, scope="page")


@dataclass(frozen=True)
class Refusal:
    """A request that failed, with its table if the file could at least be read."""

    request: Request
    cause: Note
    table: Table | None = None


@dataclass(frozen=True)
class OpenModel:
    name: str
    model: SavedModel


@dataclass(frozen=True)
class SecondFile:
    """A file to predict and, once `model` has been tried on it, what came of that."""

    request: Request
    model: SavedModel | None = None
    table: Table | None = None
    outcome: ScoredTable | InputError | None = None


@dataclass
class Desk:
    """`wanted` waits for the next run. `revision` counts the trees shown, so that stale choices lapse."""

    wanted: Request | None = None
    work: Work | None = None
    refusal: Refusal | None = None
    opened: OpenModel | None = None
    second_file: SecondFile | None = None
    revision: int = 0
    _last_read: tuple[tuple[Source, ReadOptions], Table] | None = None

    def ask(self, request: Request) -> None:
        self.wanted = request

    def change(self, **changes: Any) -> None:
        if self.work:
            self.ask(replace(self.work.request, **changes))

    def open_model(self, source: Source) -> None:
        try:
            self.opened, self.refusal = OpenModel(source.name, load_model(source.raw)), None
            self._start_afresh()
        except InputError as error:
            self.refusal = Refusal(Request(source), error.note)

    def close_model(self) -> None:
        self.opened = None
        self._start_afresh()

    def dismiss(self) -> None:
        self.refusal = None

    def catch_up(self) -> Work:
        """Do what is wanted, and return the newest work that succeeded."""
        if self.wanted:
            self._attempt(self.wanted)
            self.wanted = None
        sample = sample_in(current_language())
        if self.work is None or (
            self.work.request.source.is_sample and self.work.request.source is not sample
        ):
            request = Request(sample)
            self.work = grow(request, read(sample, request.reading))
            self.revision += 1
        store().page.use_data(str(self.revision), private=True)
        return self.work

    def _attempt(self, request: Request) -> None:
        table = None
        try:
            table = self._table_for(request)
            work = grow(request, table)
        except InputError as error:
            self.refusal = Refusal(request, error.note, table)
            return
        except Exception:
            # A fault of ours must not recur on every run. A run that is merely cut short resumes the request.
            self.wanted = None
            raise
        if self.work and self.work.request.source is not request.source:
            self._start_afresh()
        self.work, self.refusal, self.opened = work, None, None
        self.revision += 1
        if not request.source.is_sample:
            set_my_data(work.selection.data, request.source.name)

    def _start_afresh(self) -> None:
        """Another file opens on its tree."""
        self.second_file = None
        self.revision += 1
        OPEN_TAB.reset()

    def _table_for(self, request: Request) -> Table:
        """A file is read again only when the way to read it changes."""
        way = (request.source, request.reading)
        if self.work and way == (self.work.request.source, self.work.request.reading):
            return self.work.table
        if self._last_read is None or self._last_read[0] != way:
            self._last_read = (way, read(*way))
        return self._last_read[1]


def desk() -> Desk:
    visitors: Desk = st.session_state.setdefault("dt-your-data", Desk())
    return visitors


@cache
def sample_in(language: str) -> Source:
    with use_language(language):
        data = load_sample(SAMPLE)
    return Source(f"{SAMPLE}.csv", data.to_frame().to_csv(index=False).encode(), data.schema)
